# shellcheck shell=bash
# SHA-256 sums, in sha256sum's format, on Linux and macOS.

SHA256=(sha256sum)
command -v sha256sum >/dev/null || SHA256=(shasum -a 256)

file_sum() {
    "${SHA256[@]}" <"$1" | cut -c1-64
}

# listed_sum SUMS NAME: prints the sum that the file SUMS has for NAME, if any.
listed_sum() {
    awk -v name="$2" '$2 == name || $2 == "*" name { print $1 }' "$1"
}
