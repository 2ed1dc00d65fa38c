# shellcheck shell=bash disable=SC2034 # the variables are for ci/release and ci/release-test
# The targets of a release, and where their files go.

VERSION=$(project_version)
SYSTEM=$(uname -s | tr '[:upper:]' '[:lower:]')
OWN_TARGET=$SYSTEM-$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')
DIST=${DIST:-$ROOT/dist}
mkdir -p "$DIST" "${BUILD_ROOT:-$ROOT}/build-release"
DIST=$(cd "$DIST" && pwd)
WORK=$(cd "${BUILD_ROOT:-$ROOT}/build-release" && pwd)

check_targets() {
    local target
    for target; do
        case $SYSTEM:$target in
        linux:linux-amd64 | linux:linux-arm64 | linux:deb) ;;
        darwin:darwin-amd64 | darwin:darwin-arm64) ;;
        *) die "cannot build $target here: Linux builds linux-amd64, linux-arm64 and deb, and a Mac darwin-arm64 and darwin-amd64" ;;
        esac
    done
}

# Prints the path of a target's archive or package.
release_file() {
    if [[ $1 == deb ]]; then
        echo "$DIST/crdtrim_${VERSION}_$(dpkg --print-architecture).deb"
    else
        echo "$DIST/crdtrim-$VERSION-$1.tar.gz"
    fi
}

# Sets CPU to compilers' name for a target's processor, and EMULATOR to the program that runs its
# programs here, or to nothing if they run by themselves.
find_processor() {
    case $1 in
    *-amd64) CPU=x86_64 ;;
    *-arm64) CPU=aarch64 ;;
    esac
    EMULATOR=
    if [[ $SYSTEM == linux && $1 != "$OWN_TARGET" ]]; then
        install_packages qemu-user-static
        EMULATOR=$(command -v "qemu-$CPU-static")
    fi
}
