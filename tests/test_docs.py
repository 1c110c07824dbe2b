import os
import re
import subprocess
from pathlib import Path

import pytest
import typer

from greyling.cli.main import app
from greyling.cli.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def commands(group, prefix="greyling"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def spelling(parameter):
    return min(parameter.secondary_opts or parameter.opts, key=len)


def options_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


COMMANDS = dict(commands(typer.main.get_command(app)))


def test_the_settings_page_has_every_setting_and_no_other():
    listed = re.findall(r"(?m)^\| `GREYLING_(\w+)` \|", (ROOT / "docs" / "settings.md").read_text())
    assert sorted(listed) == sorted([*map(str.upper, Settings.model_fields), "TOKEN", "URL"])


def test_the_commands_page_has_every_command_and_option_and_no_other():
    page = (ROOT / "docs" / "commands.md").read_text()
    rows = re.findall(r"(?m)^\| `(greyling(?: [a-z]+)+)([^`]*)` \|", page)
    everywhere = {"--url", "--token"}  # the page names these once
    assert {name: options_in(usage) for name, usage in rows} == {
        name: options_in(" ".join(map(spelling, command.params))) - everywhere
        for name, command in COMMANDS.items()
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page_names_only_settings_that_exist(page):
    known = {*map(str.upper, Settings.model_fields), "TOKEN", "URL", "CORPUS"}
    assert set(re.findall(r"GREYLING_(\w+)", page.read_text())) <= known


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+\.\w+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_walk_through_with_curl_works(portal, admin, tmp_path):
    script = "".join(re.findall(r"(?s)```bash\n(.*?)```", (ROOT / "docs" / "api.md").read_text()))
    token = admin.ok("POST", "/tokens", {"name": "docs"})["token"]
    variables = os.environ | {"GREYLING_URL": portal.url, "GREYLING_TOKEN": token}
    output = subprocess.check_output(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=tmp_path,
        env=variables,
        text=True,
        timeout=300,
    )
    assert '["Valdorsa","site"]' in output
