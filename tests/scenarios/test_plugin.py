"""The pytest plugin, in projects of its own."""

import subprocess
import sys

SCENARIOS = """\
format: keyforge-rules/scenarios
version: 1
scenarios:
  - {name: from the ini file, rules: [USE-4], A: {battleline: [Moss Cub]}, expect: {Moss Cub: {power: 7}}}
  - {name: from the flag, A: {battleline: [Bog Cub]}, expect: {Bog Cub: {power: 3}}}
  - {name: wrong, expect: {A: {amber: 1}}}
"""


def pytest_in(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False).stdout


def test_each_scenario_is_an_item_also_under_xdist(tmp_path):
    for name, power in (("Moss", 7), ("Bog", 3)):
        (tmp_path / f"{name}.csv").write_text(f"name,house,power,text\n{name} Cub,Untamed,{power},\n")
    (tmp_path / "pytest.ini").write_text("[pytest]\nkeyforge_cards = Moss.csv\n")
    (tmp_path / "a.keyforge.yaml").write_text(SCENARIOS)
    (tmp_path / "bad.keyforge.yaml").write_text("[")
    output = pytest_in(tmp_path, "-n", "2", "--keyforge-cards=Bog.csv", "--strict-markers")
    assert "2 failed, 2 passed" in output
    assert "FAILED a.keyforge.yaml::wrong" in output
    assert "a.keyforge.yaml:6: A's amber: expected 1, got 0" in output
    assert "not valid YAML" in output
    assert "1 passed, 3 deselected" in pytest_in(tmp_path, "-k", "USE-4", "-m", "keyforge")


def test_a_project_with_no_scenarios_loads_nothing_else_of_ours(tmp_path):
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test_modules():\n"
        "    ours = {name for name in sys.modules if name.startswith(('keyforge', 'lark', 'pydantic'))}\n"
        "    assert ours == {'keyforge_rules', 'keyforge_rules.pytest_plugin'}\n"
    )
    assert "1 passed" in pytest_in(tmp_path)
