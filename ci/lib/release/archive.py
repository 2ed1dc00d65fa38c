"""Packs a folder's contents, for ci/release: python3 archive.py FOLDER ARCHIVE

The bytes depend only on names, contents and which files are programs, and on $SOURCE_DATE_EPOCH.
GNU's tar and BSD's share no flags for that.
"""

import gzip
import os
import sys
import tarfile
from pathlib import Path


def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    member.mtime = int(os.environ["SOURCE_DATE_EPOCH"])
    return member


def pack(folder: Path, path: Path) -> None:
    with (
        path.open("wb") as file,
        gzip.GzipFile(filename="", mode="wb", fileobj=file, mtime=0) as packed,
        tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive,
    ):
        for entry in sorted(folder.iterdir()):
            archive.add(entry, entry.name, filter=anonymous)


if __name__ == "__main__":
    pack(Path(sys.argv[1]), Path(sys.argv[2]))
