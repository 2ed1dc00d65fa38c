# shellcheck shell=bash
# The sources of the libraries that a release links in. Each is pinned by its SHA-256.

# Sets FILE and SUM for a library. Linux has the file from the source package of that name in
# Debian's release SUITE, and a Mac from the library's makers at URL.
pin() {
    case $1 in
    libyaml)
        FILE=libyaml_0.2.5.orig.tar.gz SUITE=trixie
        SUM=fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e
        URL=https://github.com/yaml/libyaml/archive/refs/tags/0.2.5.tar.gz
        ;;
    libfyaml)
        FILE=libfyaml_0.7.12.orig.tar.gz SUITE=bookworm
        SUM=485342c6920e9fdc2addfe75e5c3e0381793f18b339ab7393c1b6edf78bf8ca8
        URL=https://github.com/pantoniou/libfyaml/releases/download/v0.7.12/libfyaml-0.7.12.tar.gz
        ;;
    pcre2)
        FILE=pcre2_10.46.orig.tar.gz SUITE=trixie
        SUM=8d28d7f2c3b970c3a4bf3776bcbb5adfc923183ce74bc8df1ebaad8c1985bd07
        URL=https://github.com/PCRE2Project/pcre2/releases/download/pcre2-10.46/pcre2-10.46.tar.gz
        ;;
    libarchive)
        FILE=libarchive_3.7.4.orig.tar.xz SUITE=trixie
        SUM=f887755c434a736a609cbd28d87ddbfbe9d6a3bb5b703c22c02f6af80a802735
        URL=https://github.com/libarchive/libarchive/releases/download/v3.7.4/libarchive-3.7.4.tar.xz
        ;;
    zlib) # a Mac has its own
        FILE=zlib_1.3.dfsg+really1.3.1.orig.tar.gz SUITE=trixie
        SUM=60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
        ;;
    mimalloc) # a Mac's own allocator stays
        FILE=mimalloc_2.0.9+ds.orig.tar.xz SUITE=bookworm
        SUM=cbc9d207ff105ad1f0cb739c378076143a6452b8d0624309cea0abfb040e972b
        ;;
    esac
}

# Runs apt-get with package lists of its own, so that the system's stay as they are.
own_apt() {
    apt-get -o "Dir::Etc::SourceList=$WORK/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o "Dir::State::Lists=$WORK/apt/lists" -o "Dir::Cache=$WORK/apt" "$@"
}

# Downloads a source package into the working folder, from the system's mirror of Debian.
download_from_debian() {
    local list=$WORK/apt/sources.list mirror
    if ! grep -qs " $SUITE " "$list"; then
        mirror=$(debian_mirror)
        mkdir -p "$WORK/apt/lists/partial"
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $SUITE main" >>"$list"
        quietly own_apt update
    fi
    quietly own_apt source --download-only --only-source "$1/$SUITE"
}

# shellcheck disable=SC2016 # apt expands the field
debian_mirror() {
    local ask=(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian')
    [[ $("${ask[@]}") ]] || quietly apt-get update
    "${ask[@]}" | sed -n 1p | grep . ||
        die "the libraries' sources come from Debian, which apt does not know here; use a Debian container"
}

# unpack_source LIBRARY FOLDER
unpack_source() {
    local FILE SUITE SUM URL
    pin "$1"
    mkdir -p "$WORK/sources" "$2"
    if [[ ! -f $WORK/sources/$FILE ]]; then
        say "Downloading $FILE"
        if [[ $SYSTEM == darwin ]]; then
            quietly curl --fail --location --output "$WORK/sources/$FILE" "$URL"
        else
            (cd "$WORK/sources" && download_from_debian "$1")
        fi
    fi
    [[ $(file_sum "$WORK/sources/$FILE") == "$SUM" ]] ||
        die "$WORK/sources/$FILE does not have the SHA-256 $SUM; delete it to download it again"
    tar -xf "$WORK/sources/$FILE" -C "$2" --strip-components 1 --no-same-owner
}
