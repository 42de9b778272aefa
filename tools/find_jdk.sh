#!/bin/sh
# Prints the home of a JDK 17 or later: $JAVA_HOME if it is one, and otherwise the newest installed.
# With --oldest-and-newest, it prints both ends of those that are installed.
versions() {
    for home in "$@"; do
        [ -x "$home/bin/javac" ] &&
            sed -nE "s,^JAVA_VERSION=\"(1[7-9]|[2-9][0-9]).*,\\1 $home,p" "$home/release"
    done | sort -nus | cut -d ' ' -f 2-
}
if [ "$1" = --oldest-and-newest ]; then
    found=$(versions ${JAVA_HOME:+"$JAVA_HOME"} /usr/lib/jvm/* | sed -n '1p;$p' | uniq)
else
    found=$({ versions /usr/lib/jvm/*; [ -z "$JAVA_HOME" ] || versions "$JAVA_HOME"; } | tail -n 1)
fi
[ -n "$found" ] || { echo "the Java package needs JDK 17 or later: set JAVA_HOME" >&2; exit 1; }
echo "$found"
