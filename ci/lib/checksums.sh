# shellcheck shell=bash
# SHA-256 sums, in sha256sum's format, on Linux and macOS.

file_sum() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -c1-64
}

# listed_sum SUMS NAME: prints the sum that the file SUMS has for NAME, if any.
listed_sum() {
    awk -v name="$2" '$2 == name || $2 == "*" name { print $1 }' "$1"
}
