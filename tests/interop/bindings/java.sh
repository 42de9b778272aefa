#!/bin/sh
# Runs Java on the built jar, its dependency and the test classes.
root=$(dirname "$0")/../../..
target=$root/bindings/java/target
exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" --enable-native-access=ALL-UNNAMED \
    -cp "$(echo "$target"/tercel-*.jar):$target/test-classes:$root/build/java/bcprov-jdk18on.jar" "$@"
