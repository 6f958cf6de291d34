"""A text file as people really save it gives the same table as a clean one, or a message with the cause."""

import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from forest_core import InputError, read_table
from forest_core.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from forest_core.tables.read.layout import NO_HEADER
from forest_core.tables.read.reading import Overrides, understand

CLEAN = "town,rain,people\nKöln,1.5,1200\nLeeds,-0.25,35000\nMálaga,1234.5,7\nLeeds,12,1500000\n"
HEADER, BODY = CLEAN.split("\n", 1)
EXPECTED = pd.read_csv(io.StringIO(CLEAN))
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")

SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": EXPECTED.to_string(index=False),
    "doubled tabs": CLEAN.replace(",", "\t").replace("Köln", "Köln\t"),
    "decimal commas": EUROPEAN,
    "decimal commas and spaces": EUROPEAN.replace(";", "  "),
    "thousands points": EUROPEAN.replace("1234", "1.234").replace("1200", "1.200"),
    "thousands spaces": EUROPEAN.replace("1234", "1\xa0234").replace("35000", "35 000"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"').replace("1500000", '"1,500,000"'),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "quoted": EXPECTED.to_csv(index=False, quoting=1),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "title": "Rainfall by town\n" + CLEAN,
    "title with a comma": "Rainfall, by town\n\n" + CLEAN,
    "padded title": "Rainfall,,\n,,\n" + CLEAN,
    "title above spaces": "Rain in some of our towns\n" + CLEAN.replace(",", " "),
    "export details": "Source:,survey\nRows:,4\n\n" + CLEAN,
    "group names": "place,measured,measured\n" + CLEAN,
    "units": f"{HEADER}\n,mm,count\n{BODY}",
    "dashes for units": f"{HEADER}\n,-,-\n{BODY}",
    "Excel's hint": "sep=;\n" + EUROPEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "empty rows": "\n" + CLEAN.replace("\nLeeds", "\n  \n,,\nLeeds") + ",,\n\n",
    "empty columns": "".join(f",{line.replace(',', ',,', 1)},\n" for line in CLEAN.splitlines()),
    "comma after each row of data": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "header repeated": CLEAN.replace("Málaga", f"{HEADER}\nMálaga"),
    "totals": CLEAN + "Total,1247.75,1536207\n",
    "footnote": CLEAN + "\nSource: the weather office\n",
    "comments": "# Rain, in mm, by town\n#by hand\n"
    + CLEAN.replace("Málaga", "# south, dry\n# a, b, c\nMálaga"),
    "many comments": "# COLUMN a: what it holds; in full\n" * 300 + CLEAN + "# end\n",
    "comments of other kinds": "% Rain\n" + EUROPEAN.replace("Málaga", "// south\nMálaga"),
    "comments among spaces": "# by town\n" + CLEAN.replace(",", " ").replace("Málaga", "# the south\nMálaga"),
    "NumPy's header": "# Rain\n# " + CLEAN,
    "NumPy's header and spaces": "# " + CLEAN.replace(",", " "),
    "Orange": f"{HEADER}\nd,c,continuous\nclass,,meta\n{BODY}".replace(",", "\t"),
    "Orange with no roles": f"{HEADER}\nKöln Leeds,c,c\n,,\n{BODY}".replace(",", "\t"),
    "Qualtrics": f"{HEADER}\nWhere?,How wet?,How many?\n"
    + ",".join(['"{""ImportId"":""Q""}"'] * 3)
    + f"\n{BODY}",
    "descriptions and units": f"{HEADER}\nPlace,Rainfall,Population\n,mm,count\n{BODY}",
    "ARFF": "% Rain\n@RELATION rain\n@attribute town string\n@Attribute 'rain' REAL\n"
    + f"@attribute people\tinteger\n\n@data\n% north\n{BODY.replace(',', ', ')}",
    "accents as two characters": CLEAN.replace("ö", "o\u0308"),
}


@pytest.mark.parametrize("quirk", SAME)
def test_a_quirk_gives_the_clean_table(quirk):
    pd.testing.assert_frame_equal(understand(SAME[quirk].encode()).table, EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "latin-1", "utf-16", "utf-16-le", "utf-16-be"])
def test_encodings(encoding):
    pd.testing.assert_frame_equal(understand(CLEAN.encode(encoding)).table, EXPECTED)


@pytest.mark.parametrize(
    ("word", "encoding"), [("niño", "cp1252"), ("£5 note", "cp1252"), ("größe", "cp1252")]
)
def test_a_guessed_code_page_is_reported(word, encoding):
    reading = understand(f"a,b\n{word},1\n{word},2\n".encode(encoding))
    assert reading.table["a"][0] == word
    assert encoding in reading.notes[0]


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("Łódź Gdańsk", "cp1250"),
        ("Plzeň Šťáva", "cp1250"),
        ("Muş Iğdır", "cp1254"),
        ("Besançon Nîmes", "mac-roman"),
    ],
)
def test_a_latin_code_page_can_be_picked_by_its_spelling(words, encoding):
    content = "a,b\n{},1\n{},2\n".format(*words.split()).encode(encoding)
    reading = understand(content)
    assert reading.spellings[encoding] == ", ".join(words.split())
    assert reading.spellings[reading.encoding] == ", ".join(reading.table["a"])
    assert reading.spellings[reading.encoding] in reading.notes[0]
    assert understand(content, Overrides(encoding=encoding)).spellings == reading.spellings
    assert understand(CLEAN.encode()).spellings == {}


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("город погода Москва солнечно Казань дождливо Самара облачно", "cp1251"),
        ("πόλη καιρός Αθήνα ηλιόλουστος Πάτρα βροχερός Λάρισα συννεφιά", "cp1253"),
        ("都市 天気 東京 晴れです 大阪 くもり 札幌 ゆきです", "cp932"),
    ],
)
def test_another_script_is_recognised(words, encoding):
    table = understand(("{},{}\n" * 4).format(*words.split()).encode(encoding), Overrides(header=1)).table
    assert [*table, *table.to_numpy().ravel()] == words.split()


def test_the_only_accent_may_come_late():
    assert understand(("a,b\n" + "x,1\n" * 60_000 + "café,2\n").encode()).table["a"].iloc[-1] == "café"


@pytest.mark.parametrize(
    "quirk",
    ["title", "units", "totals", "footnote", "header repeated", "export details", "comments", "Orange"],
)
def test_skipped_rows_are_reported(quirk):
    assert any(note.startswith("Skipped") for note in understand(SAME[quirk].encode()).notes)


def test_the_guesses_are_shown_and_a_clean_file_needs_no_notes():
    reading = understand(("Rain\n\n" + EUROPEAN).encode())
    assert (reading.separator, reading.header, reading.decimal, reading.encoding) == (";", 3, ",", "utf-8")
    assert reading.types == {"town": "text", "rain": "number", "people": "number"}
    assert understand(CLEAN.encode()).notes == []


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "1,2,3\n4,5,6\n7,8,9\n",
        "1,5;2,5\n3,5;4,25\n5,0;6,1\n",
        "?,a\n2,b\n3,a\n",
        "x,p\ny,q\nx,p\nx,q\n",
    ],
)
def test_no_header(text):
    reading = understand(text.encode())
    assert reading.header == NO_HEADER
    assert len(reading.table) == text.count("\n")
    assert list(reading.table)[:2] == ["Column 1", "Column 2"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("colour,size\nred,big\nblue,small\nred,small\n", ["colour", "size"]),
        ("land,2019,2020\nMali,3,4\nPeru,5,7\n", ["land", "2019", "2020"]),
        ("0,1,2\n5.5,3,4\n6.5,5,7\n", ["0", "1", "2"]),
        ("kind,400,410,420\n" + "a,1,7,3\nb,2,2,9\n" * 6, ["kind", "400", "410", "420"]),
        (",size\n0,3\n1,5\n", ["Column 1", "size"]),
        ("x,x,x (2)\n1,2,3\n4,5,6\n", ["x", "x (3)", "x (2)"]),
        ('"a" "b"\n"1" 5 6\n"2" 7 8\n', ["Column 1", "a", "b"]),
        ('"a" "b"\n"19" 5 6\n"4" 7 8\n"4.1" 7 8\n', ["Column 1", "a", "b"]),
        ("% fat,kind\nlow,tea\nhigh,milk\nlow,tea\n", ["% fat", "kind"]),
        ("#,name\n1,Ada\n2,Leo\n", ["#", "name"]),
        ("# of rooms,% let\n1,5\n2,7\n", ["# of rooms", "% let"]),
        ("colour,n\n#ff0000,1\n#00ff00,2\n#N/A,3\n", ["colour", "n"]),
        ("tag,mood\n#rain,sad\nnone,glad\n#sun,glad\n", ["tag", "mood"]),
        ("cap,stem\nc,d\nc,m\nc,d\nc,m\ns,d\nc,m\n", ["cap", "stem"]),
        ("a,blank,b\n1,,2\n3,,4\n", ["a", "blank", "b"]),
    ],
)
def test_headers(text, names):
    table = understand(text.encode()).table
    assert list(table) == names
    assert len(table) == text.count("\n") - 1


def test_quoted_text_keeps_separators_quotes_and_line_ends():
    table = understand(b'note,n\n"a, ""b""\nc",1\n5" nail,2\nit\'s,3\n').table
    assert table["note"].tolist() == ['a, "b"\nc', '5" nail', "it's"]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    text = 'note,n\n"a\nb\nc",1\n\n"d\ne",2\nf,3\n'
    assert understand(text.encode()).row_numbers.tolist() == [2, 4, 5]
    with pytest.raises(InputError, match="row 6 has 3 values"):
        understand(f"{text}g,4,5\nh,6\n".encode())


def test_a_title_above_a_single_row():
    assert understand(b"Rain\nday,mm\n1,5\n").table.to_dict("list") == {"day": [1], "mm": [5]}


def test_a_row_of_data_that_is_commented_out_is_skipped():
    assert understand(b"a,b\n1,2\n#3,4\n5,6\n7,8\n9,0\n").table["a"].tolist() == [1, 5, 7, 9]


@pytest.mark.parametrize("between", ["d\td\nclass\t", 'Which\tWhy\n{"ImportId":"A"}\t{"ImportId":"B"}'])
def test_descriptions_are_found_with_no_numbers_to_go_by(between):
    table = understand((f"a\tb\n{between}\n" + "x\tp\ny\tq\n" * 4).encode()).table
    assert table.to_dict("list") == {"a": ["x", "y"] * 4, "b": ["p", "q"] * 4}
    assert table.attrs["notation"]["target"] == ("a" if "class" in between else None)


def test_arff_with_quotes_dates_numbered_classes_weights_and_sparse_rows():
    text = r"""@relation 'all sorts'
        @attribute "the note" string
        @attribute day date "yyyy-MM-dd"
        @attribute size numeric % in cm
        @attribute kind{3, 1, 2}
        @data
        'it\'s 5%, or so',2024-01-31,1.5,1 % checked
        "b",?,?,2,{4}
        {0 'c, d', 1 2024-02-01}"""
    table = understand(text.encode()).table
    assert table["the note"].tolist() == ["it's 5%, or so", "b", "c, d"]
    assert table["day"].dt.day.fillna(0).tolist() == [31, 0, 1]
    assert table["size"].fillna(-1).tolist() == [1.5, -1, 0]
    assert table["kind"].tolist() == ["1", "2", "3"]


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_come_back_as_pandas_wrote_them(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(6, 150))
    makers = [
        lambda: rng.normal(size=n) * 10.0 ** rng.integers(-3, 6),
        lambda: np.where(rng.random(n) < 0.2, np.nan, rng.random(n).round(2)),
        lambda: rng.integers(-5, 5000, n),
        lambda: rng.choice(["red wine", "Smith, J", "a;b", "O'Neil", "'70s", 'the "best"', "C:\\x"], n),
    ]
    table = pd.DataFrame({f"column {c}": makers[rng.integers(4)]() for c in "abcdef"[: rng.integers(1, 7)]})
    table["n"] = rng.integers(0, 100, n)
    separator, decimal = [(",", "."), (";", ","), ("\t", "."), ("\t", ","), (";", ".")][seed % 5]
    content = table.to_csv(index=False, sep=separator, decimal=decimal).encode()
    pd.testing.assert_frame_equal(understand(content).table, table, check_exact=True)


def test_a_column_that_starts_late_stays_in_line():
    table = understand(("a,b,\n" + "1,2,\n" * 70_000 + "3,4,5\n").encode()).table
    assert table["Column 3"].dropna().to_dict() == {70_000: 5}


def test_each_guess_can_be_overridden():
    def read(text, encoding="utf-8", **settings):
        return read_table(io.BytesIO(text.encode(encoding)), encoding=encoding, **settings)

    assert read("a:b\n1:2\n3:4\n", separator=":").shape == (2, 2)
    assert read(CLEAN, header=False).shape == (5, 3)
    assert list(read("7,9\n1,2\n3,4\n", header=True)) == ["7", "9"]
    assert list(read(CLEAN, header=2)) == ["Köln", "1.5", "1200"]
    assert read("a,b\nŁódź,1\nKraków,2\n", "cp1250")["a"][0] == "Łódź"
    assert read(CLEAN, types={"people": "text"})["people"][0] == "1200"
    assert len({Overrides(types=(("a", "text"),)), Overrides(types=(("a", "text"),)), Overrides()}) == 2


def test_the_format_comes_from_the_content(tmp_path):
    path = tmp_path / "not really.xlsx"
    path.write_bytes(SAME["title"].encode())
    table = read_table(path)
    pd.testing.assert_frame_equal(table, EXPECTED)
    assert "Rainfall" in table.attrs["notes"][0]
    with pytest.raises(InputError, match="Cannot open"):
        read_table(tmp_path / "absent.csv")


def picture(kind):
    file = io.BytesIO()
    Image.new("RGB", (20, 20), "green").save(file, kind)
    return file.getvalue()


REFUSED = {
    "empty": (b"", "empty"),
    "blank": (b" \r\n\n", "empty"),
    "only a BOM": (b"\xef\xbb\xbf", "empty"),
    "only names": (b"a,b\n", "no rows"),
    "PNG": (picture("PNG"), "picture"),
    "JPEG": (picture("JPEG"), "picture"),
    "PDF": (picture("PDF"), "pdf"),
    "web page": (b"<!DOCTYPE html>\n<p>a, b</p>\n<p>c, d</p>", "web page"),
    "JSON": (b'[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "JSON"),
    "one column": (b"a\n1\n2\n3\n", "one column"),
    "one column of names": (b"name\nAda King\nAlan Turing\nLeo Breiman\n", "one column"),
    "one column of decimal commas": (b"price\n1,5\n2,25\n3,75\n", "one column"),
    "short row": (b"a,b,c\n1,2,3\n4,5\n6,7,8\n", "ragged: row 3 has 2 values"),
    "long row": (b"a,b,c\n1,2,3\n4,5,6,7\n6,7,8\n", "ragged: row 3 has 4 values"),
    "short first row": (b"a,b,c\n1\n4,5,6\n6,7,8\n", "ragged: row 2"),
    "short rows": (b"a,b,c\n1,2\n4,5\n6,7\n", "ragged: row 2"),
    "long rows": (b"a,b\n1,2,3\n4,5,6\n", "ragged: row 2"),
    "a space for a tab": (b"a\tb\tc\nx y\t2\nq\t5\t6\nr\t8\t9\n", "ragged: row 2"),
    "cut short": (b"a,b,c\nx,2,3\ny,5,6\nz", "ragged: row 4"),
    "every length": (b"a,b,c\n1,2\n3,4,5,6\n7\n8,9,10,11,12\n", "ragged: row 3 has 4 values"),
    "open quote": (b'a,b\n1,"x\n2,y\n3,z\n', "Row 2 opens a quotation mark"),
    "ARFF with no columns": (b"@relation a\n@data\n1,2\n", "no @attribute"),
    "ARFF with no rows": (b"@relation a\n@attribute a real\n@attribute b real\n", "no rows"),
    "ARFF with a short row": (
        b"@relation a\n@attribute a real\n@attribute b real\n@data\n1,2\n3\n4,5\n",
        "row 6",
    ),
    "bytes": (b"1" * (MAX_BYTES + 1), "20 MB"),
    "rows": (b"a,b\n" + b"1,2\n" * (MAX_ROWS + 1), "200,000 rows"),
    "columns": ((b"1," * MAX_COLUMNS + b"1\n") * 3, "500 columns"),
    "one endless row": (b"1," * 1_000_000, "500 columns"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_refusals_name_the_cause(fault):
    content, cause = REFUSED[fault]
    with pytest.raises(InputError, match=cause):
        read_table(io.BytesIO(content))


def test_a_table_at_the_limits_is_read():
    assert len(understand(b"a,b\n" + b"1,2\n" * MAX_ROWS).table) == MAX_ROWS
    assert understand((b"1," * (MAX_COLUMNS - 1) + b"1\n") * 3).table.shape == (3, MAX_COLUMNS)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"header": 0}, "counted from 1"),
        ({"header": 99}, "Row 99"),
        ({"separator": ";"}, "one column"),
        ({"separator": "::"}, "one character"),
        ({"encoding": "ascii"}, "encoding ascii"),
        ({"decimal": "x"}, "decimal mark"),
        ({"types": {"absent": "text"}}, "absent"),
        ({"types": {"town": "colour"}}, "not a type"),
    ],
)
def test_wrong_settings_name_the_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        read_table(io.BytesIO(CLEAN.encode()), **settings)
