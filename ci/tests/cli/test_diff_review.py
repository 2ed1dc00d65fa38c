"""What a reviewer is shown first, what is folded, and what is no break at all."""

from diffing import INTEGER, STRING, Diffing, crd, obj, version


class EqualForms(Diffing):
    def is_harmless(self, old, new):
        return all(each == "compatible" for each, _ in self.classes(old, new))

    def test_a_check_may_move_into_an_all_of_and_out_of_it(self):
        for keywords, kind in (
            ({"enum": ["a", "b"]}, STRING),
            ({"maxLength": 3, "pattern": "^a"}, STRING),
            ({"minimum": 1, "exclusiveMinimum": True}, {"type": "number"}),
            ({"required": ["b"]}, obj({"b": STRING})),
        ):
            flat = obj({"a": {**kind, **keywords}})
            near = obj({"a": {**kind, "allOf": [keywords]}})
            far = obj({"a": kind}, allOf=[{"properties": {"a": keywords}}])
            for old, new in (near, flat), (far, flat), (flat, near), (flat, far), (near, far):
                self.assertTrue(self.is_harmless(old, new), (old, new))

    def test_but_not_become_stricter_on_the_way(self):
        for old, new in (
            ({"allOf": [{"enum": ["a", "b"]}]}, {"enum": ["a"]}),
            ({"anyOf": [{"maxLength": 1}, {"minLength": 3}]}, {"maxLength": 1}),
            ({"nullable": True, "allOf": [{"enum": ["a"]}]}, {"nullable": True, "enum": ["a"]}),
            ({"maxLength": 3}, {"allOf": [{"maxLength": 2}]}),
        ):
            self.assertFalse(self.is_harmless({**STRING, **old}, {**STRING, **new}), (old, new))

    def test_a_bound_that_every_choice_meets_is_harmless(self):
        choices = {**STRING, "enum": ["red", "green"]}
        self.assertTrue(
            self.is_harmless(choices, {**choices, "maxLength": 5, "pattern": "^[a-z]+$"})
        )
        self.assertFalse(self.is_harmless(choices, {**choices, "maxLength": 4}))

    def test_a_bound_that_the_server_cannot_hold_is_breaking(self):
        for old, new in (
            ({"maximum": 9}, {"maximum": 2**63 - 1}),
            ({"multipleOf": 2}, {"multipleOf": 0.5}),
        ):
            self.assertEqual(
                self.classes({**INTEGER, **old}, {**INTEGER, **new}), [("breaking", "bound")]
            )

    def test_int32_is_breaking_unless_the_bounds_lie_within_it(self):
        for bounds, expected in ({}, "breaking"), ({"minimum": 0, "maximum": 65535}, "compatible"):
            sides = ({**INTEGER, **bounds, "format": each} for each in ("int64", "int32"))
            self.assertEqual(self.classes(*sides), [(expected, "format")])


class Order(Diffing):
    def test_a_refused_crd_comes_first_and_what_is_embedded_last(self):
        def side(text):
            fields = dict.fromkeys(["operator", "value", "tolerationSeconds"], STRING)
            toleration = obj({**fields, "effect": text("a"), "key": text("b")})
            widget = crd(version(obj({"a": toleration, "z": text("z")})))
            return [widget, crd(version(text("(")), kind="Zebra")]

        old, new = side(lambda _: STRING), side(lambda pattern: {**STRING, "pattern": pattern})
        report = self.diff(old, new, status=1)
        first, *own, embedded = report["findings"]
        self.assertEqual(first["rule"], "diff/refused")
        self.assertEqual([each["field"] for each in own], ["spec.z", "spec"])
        self.assertIn(
            "2 changes lie in the embedded Kubernetes type Toleration", embedded["message"]
        )
        self.assertEqual(report["changes"][-1]["embedded_type"], "Toleration")
