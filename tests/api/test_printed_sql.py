"""Each analysis prints, with --sql, public SQL that gives its rows in the stock shell."""

import json
import random

import duckdb
import pyarrow as pa
import pytest
from helpers import random_documents, shell

import duckdb_colloc
from duckdb_colloc.cli import commands
from duckdb_colloc.database.lexer import tokens_of

# What follows the corpus file.
QUESTIONS = {
    "top": [
        "",
        "--window 2 --by log_dice",
        "--relation amod",
        "--unit lower --spread genre",
        "--skip-repeats",
        "--names hide",
        "--spread passages",
        "--spread speaker",
    ],
    "collocates": ["cab", "--search cab|cac", "cab --group genre", "cab --group speaker --names hide"]
    + ["cab --reference-where genre='b'", "--search cab|cac --reference-where genre='b' --names hide --spread speaker"],
    "keywords": [
        "--reference-where genre='b'",
        "--group genre",
        "--reference OTHER",
        "--reference LIST",
        "--group speaker",
        "--reference-where genre='b' --ngram 1-2",
        "--reference-where genre='b' --ngram 2 --skip-repeats",
        "--reference-where genre='b' --names only --spread year",
    ],
    "phrases": ["", "--names only"],
    "terms": ["--reference OTHER", "--reference-where genre='b'", "--reference LIST"],
    "concordance": ["cab", "cab --near cac --limit 3"],
    "search": ["cab", "ca*_NOUN --sort R1,genre --show year --limit 5", '@[]"cab"[]? --sample 4', "sheet:SHEET"]
    + ["dictionary:WORDS#some"],
    "show": ["20 --width 5"],
    "frequency": ["", "cab --group genre", "--ngram 2", "cab --group speaker --skip-repeats"]
    + ["cab cac --shares --group speaker --group decade(year)", "--dictionary WORDS", "--dictionary WORDS --entries"],
    "compare": [
        "cab cac --reference-where genre='b'",
        "cab cac --reference-where genre='b' --shares --spread speaker",
        "--dictionary WORDS --reference-where genre='b'",
    ],
    "sketch": ["cab", "cab --versus cac", "--search cab|cac", "--search cab --reference-where genre='b'"],
    "places": ["the of"],
    "profiles": ["--words 20", "--group speaker --group year --colour year --words 20"],
    "distances": ["", "--nearest 2", "--group speaker --group year"],
    "trends": ["", "cab --over year --spread documents"],
    "similar": ["cab"],
    "evidence": ["cab cac", "cab", "cac --node cab", "cab --reference-where genre='b' --in-reference"],
    "codes": ["SHEET", "SHEET --group genre", "SHEET --lines"],
    "estimate": ["", "--method compare"],
    "evaluate": ["GOLD"],
    "replicate": [""],
    "duplicates": ["", "--passages"],
}
EIGHT_DOCUMENTS = ["--where", "year < 1916 AND genre = 'a'"]
# These compare one genre with the other, or all the text with the sheet.
OWN_SUBSETS = {"--group genre": ["--where", "year < 1908"], "--lines": []}
ANALYSES = [name for name, command in commands.commands.items() if "as_sql" in (one.name for one in command.params)]


def parsed(documents, folder):
    """Two people speak in turn. Each genre has a word that grows commoner, and one genre has a name."""
    folder.mkdir()
    for number, document in enumerate(documents):
        own = [["w40", f"w{50 + number % 2}"]] * (number // 2)
        lines = []
        for turn, sentence in enumerate(document + own):
            lines.append(f"# speaker = {('Ann', 'Bob')[turn % 2]}")
            for place, word in enumerate(sentence):
                word = "ca" + "".join(chr(ord("b") + int(digit)) for digit in word[1:])
                tag, relation = ("NOUN", "obj") if place % 2 else ("ADJ", "amod")
                head = place + 2 if tag == "ADJ" and place + 1 < len(sentence) else 0
                lines.append(f"{place + 1}\t{word}\t{word}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_")
            lines.append("")
        if number % 2 == 0:
            lines += [
                f"{at}\t{word}\t{word}\tPROPN\t_\t_\t0\troot\t_\t_"
                for at, word in enumerate(["New", "South", "Wales"], 1)
            ]
        (folder / f"{number:02}.conllu").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="module")
def files(new_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    documents = random_documents(5, documents=24, vocabulary=30, sentences=25)
    documents[1] = documents[2] = documents[0]
    about = [{"name": f"{n:02}.conllu", "genre": "ab"[n % 2], "year": 1900 + n} for n in range(24)]
    path = new_file(None, parsed(documents, folder / "texts"), metadata=pa.Table.from_pylist(about))
    other = new_file(None, parsed(random_documents(6, documents=12, vocabulary=60), folder / "others"))
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        lines = corpus.search("cab", sample=40)
    lines = lines.append_column("code", pa.array(random.Random(1).choices("xy", k=len(lines))))
    duckdb.connect().from_arrow(lines).write_csv(str(folder / "sheet.csv"))
    (folder / "gold.txt").write_text("cab cac\ncac cab\ncafb cagb\n")
    (folder / "list.csv").write_text("word,count\ncab,30\ncac,900\ncad,2000\n")
    (folder / "words.csv").write_text("category,entry\nsome,cab\nsome,cac *\nothers,caf*\n")
    names = {"WORDS": "words.csv", "SHEET": "sheet.csv", "GOLD": "gold.txt", "LIST": "list.csv"}
    return {"DB": path, "OTHER": other} | {name: folder / file for name, file in names.items()}


def as_json(rows):
    """The shell and the command write an infinity each in its own way."""

    def cell(value):
        if str(value).lower().lstrip("-") in ("inf", "infinity", "nan"):
            return None
        return pytest.approx(value, rel=1e-6, abs=1e-9) if isinstance(value, float) else value

    return [{name: cell(value) for name, value in row.items()} for row in rows]


def test_every_analysis_is_asked_here():
    methods = [name for name, method in vars(duckdb_colloc.Subset).items() if hasattr(method, "__wrapped__")]
    # These two need aligned text, and are asked in parallel/test_translations.py.
    assert sorted([*QUESTIONS, "segments", "translations"]) == sorted(ANALYSES)
    assert len(ANALYSES) == len(methods)


@pytest.mark.slow
@pytest.mark.parametrize("is_subset", [False, True])
@pytest.mark.parametrize(("name", "question"), [(name, one) for name, some in QUESTIONS.items() for one in some])
def test_the_printed_sql_is_public_and_gives_the_same_rows(run, files, name, question, is_subset):
    arguments = question.split()
    for placeholder, file in files.items():
        arguments = [argument.replace(placeholder, str(file)) for argument in arguments]
    if is_subset:
        arguments += next((own for sign, own in OWN_SUBSETS.items() if sign in question), EIGHT_DOCUMENTS)
    status, printed, said = run(name, files["DB"], *arguments, "--to", "json")
    assert (status, bool(json.loads(printed or "[]"))) == (0, True), said
    status, script, said = run(name, files["DB"], *arguments, "--sql")
    assert status == 0, said
    assert not [token.text for token in tokens_of(script) if token.text.lstrip("'\"").startswith("_")]
    assert as_json(shell(files["DB"], script)) == as_json(json.loads(printed))


def test_text_files_have_no_sql(run, write):
    status, _, said = run("top", write("a.txt", "strong tea"), "--sql")
    assert (status, "`ingest`" in said) == (1, True)
