from facetop.cli.output import print_table


def test_a_table_is_aligned_and_its_cells_stay_as_typed(capsys):
    print_table([("007", "1e3", None), ("1.50", "True", 2.0), ("12345", "", "nan")])
    assert capsys.readouterr().out.splitlines() == [
        "007    1e3   None",
        "1.50   True  2.0",
        "12345        nan",
    ]
