"""A rewrite of a bundle's CRD is warned of if OLM v1 would refuse it as an upgrade."""

from diffing import STRING, Diffing, crd, obj, version

NAMED = STRING | {"description": "A name. " * 20}
PAIR = obj({"a": STRING, "b": STRING})


class OlmUpgrades(Diffing):
    def setUp(self):
        super().setUp()
        mark = b"annotations: {operators.operatorframework.io.bundle.mediatype.v1: registry+v1}\n"
        self.write("bundle/metadata/annotations.yaml", mark)

    def warnings(self, manifest, *args, path="bundle"):
        """The first detail of each."""
        self.put("bundle/manifests/crd.json", manifest)
        self.put("plain/manifests/crd.json", manifest)
        report = self.report(*args, "-i", path)
        found = [each for each in report["findings"] if each["rule"] == "strip/olm-upgrade"]
        return [each["details"][0] for each in found]

    def test_documentation_that_olm_does_not_know(self):
        for field, cause in (
            (STRING | {"title": "A title"}, "`title`"),
            (STRING | {"example": "a"}, "`example`"),
            (STRING | {"externalDocs": {"url": "https://example.com"}}, "`externalDocs`"),
            (obj(additionalProperties=obj({"name": NAMED})), "below `additionalProperties`"),
            (STRING | {"anyOf": [{"description": "Short.", "maxLength": 3}]}, "or a junctor"),
        ):
            with self.subTest(cause):
                manifest = crd(version(obj({"field": field})))
                for path in ("bundle", "bundle/manifests/crd.json"):
                    (warning,) = self.warnings(manifest, "strip", path=path)
                    self.assertIn(cause, warning)
                self.assertEqual(self.warnings(manifest, "strip", path="plain"), [])

    def test_fit_warns_too(self):
        manifest = crd(version(obj(additionalProperties=NAMED)))
        self.assertEqual(len(self.warnings(manifest, "fit", "--max-size=500")), 1)

    def test_a_description_that_olm_reaches_may_go(self):
        spec = obj({"name": NAMED, "names": {"type": "array", "items": NAMED}}, title="")
        self.assertEqual(self.warnings(crd(version(spec)), "strip"), [])
        self.assertNotIn("A name.", (self.folder / "bundle/manifests/crd.json").read_text())

    def test_stubs_collapses_and_loosenings(self):
        manifest = crd(version(obj({"o": PAIR})), version(PAIR, "v1alpha1", served=False))
        for flag, cause in (
            ("--stub-unserved", "a stubbed version"),
            ("--collapse=spec.o", "a collapsed field"),
            ("--loosen=spec.o", "a loosened field"),
        ):
            found = self.warnings(manifest, "strip", flag)
            self.assertEqual(found, [f"its upgrade check refuses {cause}"])
        self.assertEqual(self.warnings(manifest, "strip", "--drop-version=v1alpha1"), [])
