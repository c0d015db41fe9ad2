"""Java work, as IDEs save it, builds with the command that the manual shows."""

import shutil
from pathlib import Path

import pytest

from karty.bots.starters import starter_for
from karty.catalogue import game_named
from karty.classroom.intake.entrant import IntakeOptions
from tests.classroom.submissions import contest, results_of, write

BOT = starter_for(game_named("oczko"), Path("Bot.java")).source
READS_A_RESOURCE = 'static { Main.class.getResource("/wagi.txt").getPath(); }'
PROJECTS = {
    "idea/Gra/Gra.iml": "<module/>",
    "idea/Gra/src/Bot.java": f"// Żółw\r\n{BOT}".encode("cp1250"),
    "idea/Gra/src/BotTest.java": "import org.junit.Test;",
    "eclipse/README.md": "",
    "eclipse/src/module-info.java": "module gra {}",
    "eclipse/src/pl/gra/Bot.java": f"\ufeffpackage pl.gra;\nimport pl.gra.logic.Rule;\n{BOT}",
    "eclipse/src/pl/gra/logic/Rule.java": "package pl.gra.logic; public class Rule {}",
    "maven/pom.xml": "<project/>",
    "maven/src/main/resources/wagi.txt": "1",
    "maven/src/main/java/Main.java": "package org.example;\n"
    + BOT.replace("Bot", "Main").replace("class Main {", f"class Main {{ {READS_A_RESOURCE}"),
}


@pytest.mark.skipif(not shutil.which("javac"), reason="needs javac")
def test_every_project_plays_as_the_plain_file_does(tmp_path):
    results = results_of(
        contest("oczko", games=4, move_seconds=8),
        [write(tmp_path / "class", PROJECTS)],
        tmp_path / "out",
        intake=IntakeOptions(build="javac *.java", run="java Bot"),
    )
    assert results.left_out == []
    assert [(row["faults"], row["games"]) for row in results.standings.rows()] == [(0, 4)] * 3
