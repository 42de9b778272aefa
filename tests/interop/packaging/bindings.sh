# The ways of run.sh for the npm, Go and Java packages. Each builds from source, and runs the
# example of the package's page.

example_of() { awk -v fence="\`\`\`$2 packaging" '/^```$/ { on = 0 } on; $0 == fence { on = 1 }' "$source/docs/$1"; }

export npm_config_prefer_offline=true npm_config_audit=false npm_config_fund=false

npm_from_git() { as_documented docs/guide/javascript.md; }

use_private_go() {
    export GIT_CONFIG_GLOBAL=$outside/gitconfig GOMODCACHE=$outside/$1 CGO_CFLAGS=$optimisation
    export GOFLAGS="${GOFLAGS:-} -modcacherw"
}

go_from_git() {
    use_private_go go-modules
    as_documented docs/guide/go.md
}

# The zip that a module proxy would serve, which Go makes when it fetches, and then vendored.
go_from_zip() {
    [ -d go-modules ] || (go_from_git)
    use_private_go go-modules-again
    # That folder serves no checksums. The dependencies in it were checked when they were fetched.
    export GOPROXY=file://$outside/go-modules/cache/download GONOSUMDB=tercel.invalid,golang.org/x
    mkdir go-program && cd go-program
    example_of guide/go.md go >example.go
    go mod init program
    go get "tercel.invalid/tercel.git/bindings/go/tercel@$(cat "${GOPROXY#file://}/tercel.invalid/tercel.git/@v/list")"
    go mod tidy
    go mod vendor
    rm -rf "$GOMODCACHE"
    go run -mod=vendor .
}

use_jdk() {
    JAVA_HOME=$("$checkout/tools/find_jdk.sh")
    export JAVA_HOME PATH=$JAVA_HOME/bin:$PATH
}

# Into a local repository that shares everything but Tercel with the user's.
java_from_maven() {
    use_jdk
    mkdir maven
    find "$HOME/.m2/repository" -mindepth 1 -maxdepth 1 ! -name tercel -exec ln -s {} maven \;
    MAVEN_OPTS="-Dmaven.repo.local=$outside/maven -XX:TieredStopAtLevel=1" as_documented docs/guide/java.md
}
