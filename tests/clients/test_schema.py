"""`rds-sim schema`, as an editor would use it."""

import json
import os
import subprocess
from functools import cache
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

ROOT = Path(__file__).parents[2]
YAML = {*ROOT.glob("scenarios/**/*.yaml"), *ROOT.glob("example/scenarios/*.yaml")}
FILES = sorted(YAML - {*ROOT.glob("scenarios/found/*/causes.yaml")})


@cache
def validator(name):
    schema = json.loads(subprocess.check_output([os.environ["RDS_SIM"], "schema", name]))
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def mistakes(text):
    documents = [it for it in yaml.safe_load_all(text) if it]
    if "kind" in documents[0]:
        documents = [{"version": 1, "steps": [{"apply": documents}]}]
    (document,) = documents
    name = "profile" if "extends" in document else "scenario"
    return [error.message for error in validator(name).iter_errors(document)]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_file_validates(file):
    assert mistakes(file.read_text()) == []


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("report", "steps:", "stepz:"),
        ("report", "- apply:", "- aply:"),
        ("report", "family:", "familly:"),
        ("report", '"1"', "1"),
        ("report", "no-lingering-diff", "no-diff"),
        ("fix", "any-source: true", "any-source: [name]"),
        ("fix", "reads-parameters-of-any-source: true", "read: {add: [familly]}"),
    ],
)
def test_a_mistake_does_not(file, old, new):
    text = (ROOT / f"example/scenarios/{file}.yaml").read_text()
    assert old in text and mistakes(text.replace(old, new))
