"""The part of ci/bench that times `validate` beside kubeconform, and `diff --used-by`."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from lib.cluster import BIN, Argument
from lib.timing import (
    measure_in_turns,
    print_comparison,
    print_heading,
    print_usage,
    write_next_release,
    yaml_files,
)

OBJECTS = 40_000
# A name, a namespace or a URL's path, at the end of a line.
OWN_VALUE = re.compile(
    rb"^[ -]*((name|namespace|sectionName): +[a-z][-a-z0-9]*|value: +/\w[-\w/]*)$", re.MULTILINE
)
Schema = dict[str, Any]


def make_strict(schema: Schema) -> None:
    """Makes a CRD's schema into a JSON Schema that refuses unknown fields, as the server does."""
    if "properties" in schema and not schema.get("x-kubernetes-preserve-unknown-fields"):
        schema.setdefault("additionalProperties", False)
    if schema.get("nullable") and "type" in schema:
        schema["type"] = [schema["type"], "null"]
    for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if schema.pop(flag, False):
            schema[flag] = schema.pop(bound)
    inner = [schema.get("items"), schema.get("additionalProperties")]
    for each in [*schema.get("properties", {}).values(), *inner]:
        if isinstance(each, dict):
            make_strict(each)


def write_schemas(program: str, crds: Path, out: Path) -> str:
    """kubeconform cannot read CRDs, and gets them without descriptions. Gives its template."""
    strip: list[Argument] = [program, "strip", "--no-config", crds]
    bare = subprocess.run(strip, capture_output=True).stdout
    to_json: list[Argument] = [BIN / "yq", "-o=json", "-I=0", "select(.spec.names).spec"]
    for line in subprocess.check_output(to_json, input=bare).splitlines():
        spec = json.loads(line)
        folder = out / spec["group"]
        folder.mkdir(parents=True, exist_ok=True)
        for version in spec["versions"]:
            schema = version["schema"]["openAPIV3Schema"]
            schema.setdefault("properties", {}).update(apiVersion={}, kind={}, metadata={})
            make_strict(schema)
            name = f"{spec['names']['kind'].lower()}_{version['name']}.json"
            (folder / name).write_text(json.dumps(schema))
    return str(out / "{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json")


def count_custom_objects(validate: list[Argument], path: Path) -> int:
    done = subprocess.run([*validate, "--format=json", path], capture_output=True)
    counts = json.loads(done.stdout)["total"]["objects"]
    return int(counts["valid"] + counts["invalid"] + counts["unchecked"])


def write_copies(objects: Path, copies: int, folder: Path, is_renamed: bool) -> None:
    """A renamed copy has names and paths of its own, so that to remember a value gains little."""
    for copy in range(copies):
        for file in yaml_files(objects):
            text = file.read_bytes()
            path = folder / str(copy) / file.relative_to(objects.resolve())
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(OWN_VALUE.sub(rb"\g<0>%d" % copy, text) if is_renamed else text)


def run(program: str, crds: Path, objects: Path, kubeconform: Path | None, runs: int) -> None:
    validate: list[Argument] = [program, "validate", "--no-config", "-j2", "--crds", crds]
    files = yaml_files(objects)
    count = count_custom_objects(validate, objects)
    if not count:
        raise RuntimeError(f"{objects} has no object of the CRDs in {crds}")
    copies = -(-OBJECTS // count)
    one = next(file for file in files if count_custom_objects(validate, file))
    print(f"{count * copies:,} objects in {len(files) * copies:,} files; median of {runs} runs\n")

    with tempfile.TemporaryDirectory(prefix="crdtrim-bench-") as scratch:
        folder, stream = Path(scratch, "objects"), Path(scratch, "stream.yaml")
        renamed = Path(scratch, "renamed")
        write_copies(objects, copies, folder, is_renamed=False)
        write_copies(objects, copies, renamed, is_renamed=True)
        stream.write_bytes(b"".join(b"\n---\n" + file.read_bytes() for file in files) * copies)
        write_next_release(crds, release := Path(scratch, "release"))
        diff: list[Argument] = [program, "diff", "--no-config", "-j2", crds, release]
        shapes = {"folder": folder, "one stream": stream, "renamed": renamed}
        lines: dict[str, list[Argument]] = {
            **{f"validate, {shape}": [*validate, path] for shape, path in shapes.items()},
            "validate, one small file": [*validate, one],
            "size of the CRDs": [program, "size", "--no-config", "-j2", crds],
            "validate, a new release": [*validate[:-1], release, folder],
            "diff, a new release": diff,
            "diff --used-by, folder": [*diff, "--used-by", folder],
        }
        if kubeconform:
            # Without -schema-location it would look on the internet.
            schemas = write_schemas(program, crds, Path(scratch, "schemas"))
            other: list[Argument] = [kubeconform, "-schema-location", schemas, "-strict", "-n", "2"]
            other += ["-ignore-missing-schemas", "-summary"]
            lines |= {f"kubeconform, {shape}": [*other, path] for shape, path in shapes.items()}
        os.sync()
        usages = dict(zip(lines, measure_in_turns(list(lines.values()), runs), strict=True))

    print_heading()
    for label, usage in usages.items():
        print_usage(label, usage)
    print()
    added = usages["diff --used-by, folder"].cpu - usages["diff, a new release"].cpu
    both = usages["validate, folder"].cpu + usages["validate, a new release"].cpu
    print_comparison("what --used-by adds to diff, against validate under both sides", added, both)
    for shape in shapes if kubeconform else ():
        theirs, ours = usages[f"kubeconform, {shape}"], usages[f"validate, {shape}"]
        print_comparison(f"kubeconform against validate, {shape}", theirs.cpu, ours.cpu)
