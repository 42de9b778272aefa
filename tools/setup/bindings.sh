#!/bin/bash
# Fetches what the npm, Go and Java packages are built, tested and linted with. Node 20.19, Go 1.24
# and a JDK, or later ones, must be there already: Debian 12's Node and Go are too old.
set -euo pipefail
JAVA_HOME=$(tools/find_jdk.sh)
export JAVA_HOME MAVEN_OPTS=-XX:TieredStopAtLevel=1
mkdir -p build/go build/java

npm ci --silent --ignore-scripts --no-audit --no-fund

npm install --silent --prefix build/jest --ignore-scripts --no-audit --no-fund jest@30.5.2

GOBIN=$PWD/build/go go install honnef.co/go/tools/cmd/staticcheck@v0.8.2
go mod download
go -C bindings/go/examples/algorand mod download

# Maven fetches a plugin's parts only when it runs, so each is run once, with nothing to do.
mvn --batch-mode --quiet --file bindings/java -Dexec.skip -Dmaven.main.skip -Dmaven.test.skip \
    -Dmaven.install.skip install checkstyle:help \
    org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies \
    -DincludeScope=runtime -Dmdep.stripVersion -DoutputDirectory="$PWD/build/java"
touch build/java/ready
