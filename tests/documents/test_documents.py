import pytest

from keyforge_rules.documents import read_document
from keyforge_rules.errors import FileError


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.json", "a.yaml"])
def test_encodings_and_line_ends(write, encoding, newline, name):
    text = '{"a": "“Æ”",\n "é": [1,\n   2]}'.replace("\n", newline)
    document = read_document(write(name, text.encode(encoding)))
    assert document.data == {"a": "“Æ”", "é": [1, 2]}
    place, key = document.place("é", 1), document.key_place("é")
    assert (place.line, place.column, key.line, key.column) == (3, 4, 2, 2)


def test_valid_utf_8_is_never_taken_for_anything_else(write):
    text = (
        '{"th": "ม้าไม้กั้น", "zh": "拒马", "glyphs": "\uf360\uf360\uf361\uf361", "rule": "=-=-=-=-=-=-=-=-=-="}'
    )
    assert read_document(write("a.json", text)).source.text == text


def test_yaml_words_stay_words(write):
    document = read_document(write("a.yaml", "on: [no, 007, 2024-01-02, 1:30, 3, 2.5, true, ~, '3']\n1: x"))
    assert document.data == {"on": ["no", "007", "2024-01-02", "1:30", 3, 2.5, True, None, "3"], "1": "x"}


def test_aliases_and_merges_point_at_what_was_typed(write):
    document = read_document(write("a.yaml", "base: &b {x: 1, y: 2}\nmore: {<<: *b, y: 3}"))
    assert document.data["more"] == {"x": 1, "y": 3}
    assert [document.place("more", key).line for key in "xy"] == [1, 2]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", "a: 1\na: 2", 'a.yaml:2:1: the key "a" is given twice'),
        ("a.json", '{"b": [{"a": 1, "a": 2}]}', 'a.json:1:17: the key "a" is given twice'),
        ("a.json", '{"a" : 1, "a": 2}', "given twice"),
        ("a.json", '{"é": 1,\n "é2": }', "a.json:2:8: not valid JSON"),
        ("a.json", '{"a": [1', "ends too soon"),
        ("a.json", "[NaN]", "not valid JSON"),
        ("a.json", '["\\ud800"]', "not valid JSON"),
        ("a.json", "[" * 5000, "limit of 200"),
        ("a.yaml", "[" * 5000, "limit of 100"),
        ("a.yaml", BOMB, "aliases repeat more than the limit"),
        ("a.yaml", "a: &x [*x]", "nothing above is marked &x"),
        ("a.yaml", "a: !!python/name:int ''", "is not allowed"),
        ("a.yaml", "a: 1\n---\nb: 2", "a.yaml:2:1: a second YAML document"),
        ("a.yaml", "text: Play: Go.", "a.yaml:1:11: .*inside quotes"),
        ("a.yaml", "a: b\vc", "a.yaml:1:5: .*U.000B"),
        ("a.yaml", " \n", "empty"),
        ("a.yaml", "a: “xy”\n".encode() + b"\xff", "not a text file in UTF-8.*save it as UTF-8"),
        ("a.yaml", b"\x01\0\0\x02", "not a text file"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_refusals_name_the_place_and_cause(write, name, content, message):
    with pytest.raises(FileError, match=message):
        read_document(write(name, content))


def test_missing_and_oversized_files(tmp_path):
    with pytest.raises(FileError, match="no such file"):
        read_document(tmp_path / "a.json")
    with (tmp_path / "a.json").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(FileError, match="limit of 50 MB"):
        read_document(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ("format: ours\nversion: 3\nnew: 1", "2:10: this file is of version 3.*upgrade"),
        ("format: ours\nversion: true", "whole number"),
        ("format: theirs\nversion: 1", '"theirs" file'),
        ("version: 1", "is missing"),
    ],
)
def test_format_check(write, head, message):
    assert read_document(write("a.yaml", "format: ours\nversion: 2")).check_format("ours", 2) == 2
    with pytest.raises(FileError, match=message):
        read_document(write("a.yaml", head)).check_format("ours", 2)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '\n```json\n{"a": 1}\n```', "2:1: this is a Markdown code fence"),
        ("a.yaml", "```yaml\na: 1\n```", "1:1: this is a Markdown code fence"),
        ("a.json", '{"a": 1, // why\n"b": 2}', "1:10: not valid JSON: it allows no comments"),
        ("a.yaml", "a:\xa0one\nb: 2", "1:3: not valid YAML: this is a no-break space"),
        ("a.yaml", "a: one\xa0two\nb: c: d", "2:5: not valid YAML: mapping values"),
        ("a.yaml", "a: 1\nb: two\0", "2:7: is not a text file: it holds a NUL"),
    ],
)
def test_what_pasting_leaves_behind_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(FileError, match=message):
        read_document(tmp_path / name)
