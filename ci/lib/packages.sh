# shellcheck shell=bash
# Finds and installs what the scripts need: Debian's packages, and conda-forge's for the rest.

BUILD_PACKAGES=(gcc meson ninja-build pkg-config libyaml-dev libfyaml-dev libpcre2-dev
    libarchive-dev zlib1g-dev)
CONDA_PACKAGES=(kubernetes-server=1.34 kubernetes-client=1.34 'kubernetes-helm>=4' kustomize go-yq
    actionlint ruff mypy)

# What a build needs is found by trying it, so it may come from any distribution or from pip.
have_package() {
    case $1 in
    gcc) command -v cc || [[ ${CC:-} ]] ;;
    ninja-build) command -v ninja ;;
    meson | pkg-config | python3 | git) command -v "$1" ;;
    libyaml-dev) pkg-config --exists yaml-0.1 ;;
    libfyaml-dev) pkg-config --exists libfyaml ;;
    libpcre2-dev) pkg-config --exists libpcre2-8 ;;
    libarchive-dev) pkg-config --exists libarchive ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    check) pkg-config --exists check ;;
    *) [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1") == installed* ]] ;;
    esac >/dev/null 2>&1
}

# Prints those of its arguments that are not installed, one to a line.
missing_packages() {
    local package
    for package; do
        have_package "$package" || echo "$package"
    done
}

# Stops, with the command that would help, unless all that a build needs is there.
require_build_packages() {
    local missing
    mapfile -t missing < <(missing_packages "${BUILD_PACKAGES[@]}")
    ((${#missing[@]} == 0)) ||
        die "the build lacks packages. On Debian or Ubuntu, run:
    sudo apt-get install ${missing[*]}"
}

install_packages() {
    local missing as_root=()
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    command -v apt-get >/dev/null ||
        die "install your system's equivalents of these Debian packages: ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing ${missing[*]}"
    # One unreachable third-party source fails the update, yet leaves the lists that matter.
    "${as_root[@]}" apt-get update -qq >&2 || true
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# Two versions of a package cannot share a prefix, so an older one gets a folder within that of
# $K8S_BIN. Takes the folder's name, the program and the package.
install_older() {
    local prefix=$K8S_BIN/../$1
    [[ -x $prefix/bin/$2 ]] && return 0
    command -v micromamba >/dev/null || die "$prefix/bin lacks $2, and micromamba is not on PATH"
    say "Installing $3"
    quietly micromamba create --yes --prefix "$(realpath -m "$prefix")" --channel conda-forge "$3"
}

# Makes sure that the named programs are in $K8S_BIN, which gets all of CONDA_PACKAGES if not.
install_tools() {
    local tool missing=() prefix verb=create
    for tool; do
        [[ -x $K8S_BIN/$tool ]] || missing+=("$tool")
    done
    ((${#missing[@]})) || return 0
    command -v micromamba >/dev/null ||
        die "$K8S_BIN lacks ${missing[*]}, and micromamba is not on PATH.
Install micromamba to get them from conda-forge, or set K8S_BIN to a folder that has them."
    [[ ${K8S_BIN%/} == */bin ]] || die "to install ${missing[*]}, K8S_BIN must end in /bin"
    prefix=$(dirname "$K8S_BIN")
    [[ -d $prefix/conda-meta ]] && verb=install
    say "Installing ${CONDA_PACKAGES[*]} in $prefix"
    quietly micromamba "$verb" --yes --prefix "$prefix" --channel conda-forge "${CONDA_PACKAGES[@]}"
}

# Sets ZIG to the cross compiler, which has a prefix of its own.
install_zig() {
    install_older zig zig zig=0.15
    # shellcheck disable=SC2034 # for the caller
    ZIG=$(cd "$K8S_BIN/../zig/bin" && pwd)/zig
}
