# shellcheck shell=bash
# Finds and installs what the scripts need: Debian's packages or on a Mac Homebrew's, and
# conda-forge's for the rest. Callers use Debian's names.

BUILD_PACKAGES=(gcc meson ninja-build pkg-config libyaml-dev libfyaml-dev libpcre2-dev
    libarchive-dev zlib1g-dev)
CONDA_PACKAGES=(kubernetes-server=1.34 kubernetes-client=1.34 'kubernetes-helm>=4' kustomize go-yq
    actionlint ruff mypy)

is_mac() {
    [[ $(uname -s) == Darwin ]]
}

# Runs a program so that pkg-config finds the libraries that Homebrew keeps out of its search path.
with_kegs() {
    if is_mac && command -v brew >/dev/null; then
        local kegs
        kegs=$(brew --prefix)/opt
        kegs=$kegs/libarchive/lib/pkgconfig:$kegs/zlib/lib/pkgconfig
        PKG_CONFIG_PATH=${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$kegs "$@"
    else
        "$@"
    fi
}

homebrew_name() {
    case $1 in
    ninja-build) echo ninja ;;
    pkg-config) echo pkgconf ;;
    python3) echo python ;;
    libpcre2-dev) echo pcre2 ;;
    zlib1g-dev) echo zlib ;;
    *) echo "${1%-dev}" ;;
    esac
}

# What a build needs is found by trying it, so it may come from any distribution or from pip.
have_package() {
    case $1 in
    gcc) command -v cc || [[ ${CC:-} ]] ;;
    ninja-build) command -v ninja ;;
    meson | pkg-config | python3 | git) command -v "$1" ;;
    libyaml-dev) pkg-config --exists yaml-0.1 ;;
    libfyaml-dev) pkg-config --exists libfyaml ;;
    libpcre2-dev) pkg-config --exists libpcre2-8 ;;
    libarchive-dev) with_kegs pkg-config --exists libarchive ;;
    zlib1g-dev) with_kegs pkg-config --exists zlib ;;
    check) pkg-config --exists check ;;
    *)
        if is_mac; then
            brew list --versions "$(homebrew_name "$1")"
        else
            [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1") == installed* ]]
        fi
        ;;
    esac >/dev/null 2>&1
}

# Sets `missing` to this system's names for those of its arguments that are not installed.
find_missing() {
    local package
    missing=()
    for package; do
        have_package "$package" && continue
        is_mac && package=$(homebrew_name "$package")
        missing+=("$package")
    done
}

# Stops, with the command that would help, unless all that a build needs is there.
require_build_packages() {
    local missing how="On Debian or Ubuntu, run:
    sudo apt-get install"
    is_mac && how="With Homebrew, run:
    brew install"
    find_missing "${BUILD_PACKAGES[@]}"
    ((${#missing[@]} == 0)) || die "the build lacks packages. $how ${missing[*]}"
}

as_root() {
    if ((EUID == 0)); then env "$@"; else sudo env "$@"; fi
}

install_packages() {
    local missing
    find_missing "$@"
    ((${#missing[@]})) || return 0
    if is_mac; then
        command -v brew >/dev/null || die "install Homebrew, and run: brew install ${missing[*]}"
        say "Installing ${missing[*]}"
        quietly brew install "${missing[@]}"
        return
    fi
    command -v apt-get >/dev/null ||
        die "install your system's equivalents of these Debian packages: ${missing[*]}"
    ((EUID == 0)) || command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    say "Installing ${missing[*]}"
    # One unreachable third-party source fails the update, yet leaves the lists that matter.
    as_root apt-get update -qq >&2 || true
    quietly as_root DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}"
}

# Two versions of a package cannot share a prefix, so an older one gets a folder within that of
# $K8S_BIN. Takes the folder's name, the program and the package.
install_older() {
    local prefix
    prefix=$(dirname "$K8S_BIN")/$1
    [[ -x $prefix/bin/$2 ]] && return 0
    command -v micromamba >/dev/null || die "$prefix/bin lacks $2, and micromamba is not on PATH"
    say "Installing $3"
    quietly micromamba create --yes --prefix "$prefix" --channel conda-forge "$3"
}

# Makes sure that the named programs are in $K8S_BIN, which gets all of CONDA_PACKAGES if not.
install_tools() {
    local tool missing=() prefix
    for tool; do
        [[ -x $K8S_BIN/$tool ]] || missing+=("$tool")
    done
    ((${#missing[@]})) || return 0
    command -v micromamba >/dev/null ||
        die "$K8S_BIN lacks ${missing[*]}, and micromamba is not on PATH.
Install micromamba to get them from conda-forge, or set K8S_BIN to a folder that has them."
    [[ ${K8S_BIN%/} == */bin ]] || die "to install ${missing[*]}, K8S_BIN must end in /bin"
    prefix=$(dirname "$K8S_BIN")
    # `create` would refuse the folder once install_older has put a prefix in it.
    mkdir -p "$prefix/conda-meta"
    say "Installing ${CONDA_PACKAGES[*]} in $prefix"
    quietly micromamba install --yes --prefix "$prefix" --channel conda-forge "${CONDA_PACKAGES[@]}"
}

# Sets ZIG to the cross compiler. It is pinned, since a release's bytes depend on it.
install_zig() {
    install_older zig zig zig=0.15.2
    # shellcheck disable=SC2034 # for the caller
    ZIG=$(cd "$(dirname "$K8S_BIN")/zig/bin" && pwd)/zig
}
