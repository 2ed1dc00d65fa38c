# shellcheck shell=bash
# The ways in which the scripts build crdtrim. Build folders go in the checkout, or in $BUILD_ROOT.

# build NAME [MESON OPTION...]: brings a build folder up to date, and sets BUILD and CRDTRIM.
build() {
    BUILD=${BUILD_ROOT:-$ROOT}/$1
    local setup=(meson setup)
    [[ -f $BUILD/build.ninja ]] && setup+=(--reconfigure)
    say "Building in $BUILD"
    quietly with_kegs "${setup[@]}" "${@:2}" "$BUILD" "$ROOT"
    rebuild "$1"
}

# The same for a folder that is set up already.
rebuild() {
    BUILD=${BUILD_ROOT:-$ROOT}/$1
    quietly ninja -C "$BUILD"
    export CRDTRIM=$BUILD/core/crdtrim
}

# Leaves an absolute path in CRDTRIM: the caller's program, or else a release build.
choose_program() {
    if [[ ${CRDTRIM:-} ]]; then
        command -v "$CRDTRIM" >/dev/null || die "CRDTRIM is not a program: $CRDTRIM"
        CRDTRIM=$(command -v "$CRDTRIM")
        [[ $CRDTRIM == /* ]] || CRDTRIM=$PWD/$CRDTRIM
    else
        install_packages "${BUILD_PACKAGES[@]}"
        build build
    fi
}

# Names what the program is built from. Git cannot: hooks and actions get shallow copies or none.
source_hash() {
    (cd "$ROOT" && find meson.build meson_options.txt core plugins rules -type f -print0 |
        LC_ALL=C sort -z | xargs -0 "${SHA256[@]}" | "${SHA256[@]}" | cut -c1-16)
}

# Builds and installs to a prefix that does not exist yet, and that appears whole or not at all.
install_program() (
    mkdir -p "$(dirname "$1")"
    work=$(mktemp -d "$1.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    unset DESTDIR
    quietly with_kegs meson setup -Dtests=disabled --prefix "$work/${1##*/}" "$work/build" "$ROOT"
    quietly meson install -C "$work/build"
    mv "$work/${1##*/}" "$(dirname "$1")"
)

project_version() {
    sed -n "s/^ *version: '\(.*\)',$/\1/p" "$ROOT/meson.build"
}

# Installs what ci/golden needs. The commands of its cases are written for GNU's tools.
prepare_golden() {
    local brew
    install_packages git python3
    is_mac || return 0
    install_packages bash coreutils gnu-sed gnu-tar grep
    brew=$(brew --prefix)
    GOLDEN_PATH=$(printf '%s/libexec/gnubin:' "$brew"/opt/{coreutils,gnu-sed,gnu-tar,grep})$brew/bin
    export GOLDEN_PATH
}

# Runs the Check suites, the tests of the command line and the golden cases on $BUILD.
run_suites() {
    local status=0
    prepare_golden
    step "Check suites and plugin tests"
    meson test -C "$BUILD" --print-errorlogs --timeout-multiplier 4 || status=1
    step "Command line"
    run_python_tests cli || status=1
    step "Golden cases"
    "$ROOT/ci/golden" || status=1
    return "$status"
}
