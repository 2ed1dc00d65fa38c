"""Archives made and read with Python's own tarfile, and so independently of crdtrim."""

import gzip
import hashlib
import io
import json
import tarfile

METADATA = b"apiVersion: meta.pkg.crossplane.io/v1\nkind: Provider\nmetadata:\n  name: p\n"


def chart_yaml(name, more=""):
    return f"apiVersion: v2\nname: {name}\nversion: 1.0.0\n{more}".encode()


def tar(files):
    """A value that is a str is the target of a link."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            member = tarfile.TarInfo(name)
            member.mtime, member.mode = 1_700_000_000, 0o755 if name.endswith(".sh") else 0o644
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


def tgz(files):
    return gzip.compress(tar(files), compresslevel=1, mtime=0)


def packed_chart(name, files, more=""):
    files = {"Chart.yaml": chart_yaml(name, more), **files}
    return tgz({f"{name}/{path}": content for path, content in files.items()})


def unpack(data):
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


def digest(data):
    return hashlib.sha256(data).hexdigest()


def saved_image(layers, base=None):
    """The files of an image as `crossplane xpkg build` writes it."""
    labels = {f"io.crossplane.xpkg:sha256:{digest(base)}": "base"} if base else {}
    files = {f"{digest(layer)}.tar.gz": layer for layer in layers}
    manifest = [{"Config": "sha256:c", "Layers": list(files)}]
    config = {"config": {"Labels": labels}}
    return files | {
        "sha256:c": json.dumps(config).encode(),
        "manifest.json": json.dumps(manifest).encode(),
    }


def oci_layout(layers, base=None):
    def descriptor(blob):
        role = {"io.crossplane.xpkg": "base"} if blob == base else {}
        return {"digest": f"sha256:{digest(blob)}", "annotations": role}

    manifest = json.dumps({"layers": [descriptor(layer) for layer in layers]}).encode()
    files = {f"blobs/sha256/{digest(blob)}": blob for blob in (manifest, *layers)}
    index = json.dumps({"manifests": [descriptor(manifest)]}).encode()
    return files | {"oci-layout": b'{"imageLayoutVersion": "1.0.0"}', "index.json": index}
