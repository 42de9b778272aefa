#!/bin/sh
# Prints the home of a JDK 22 or later: $JAVA_HOME if it is one.
for home in "$JAVA_HOME" /usr/lib/jvm/*; do
    if grep -qsE '^JAVA_VERSION="(2[2-9]|[3-9][0-9])' "$home/release"; then
        echo "$home"
        exit
    fi
done
echo "the Java package needs JDK 22 or later: set JAVA_HOME" >&2
exit 1
