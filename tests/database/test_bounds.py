import random
from functools import partial

import duckdb
import mpmath
import pytest
from helpers import rows, shell, value

import duckdb_colloc
from duckdb_colloc import CollocError
from duckdb_colloc.database.bounds import _quantiles

CONFIDENCES = (0.5, 0.9, 0.99, 1 - 1e-6, 1 - 1e-12)


@pytest.fixture(scope="module")
def empty_file(new_file):
    return new_file()


@pytest.fixture
def solvers(functions, empty_file):
    def solve(cases, in_the_shell):
        listed = ", ".join(f"({place}, {k}, {n}, '{s!r}'::DOUBLE)" for place, (k, n, s) in enumerate(cases))
        query = (
            "SELECT theta_lower(k, n, s) AS lower, theta_upper(k, n, s) AS upper "
            f"FROM (VALUES {listed}) AS cases (place, k, n, s) ORDER BY place;"
        )
        found = shell(empty_file, query) if in_the_shell else functions.sql(query).to_pylist()
        return [(row["lower"], row["upper"]) for row in found]

    return {"scipy": partial(solve, in_the_shell=False), "shell": partial(solve, in_the_shell=True)}


@pytest.fixture(params=["scipy", "shell"])
def bounds(request, solvers):
    return solvers[request.param]


def tail(k, n, theta, step):
    """P(X >= k) for step 1 and P(X <= k) for step -1, summed term by term."""
    term = mpmath.binomial(n, k) * theta**k * (1 - theta) ** (n - k)
    total, odds = term, theta / (1 - theta)
    while term > total * 1e-20 and 0 <= k + step <= n:
        term *= odds * (n - k) / (k + 1) if step == 1 else k / (odds * (n - k + 1))
        total, k = total + term, k + step
    return total


def tail_by_quadrature(k, n, theta, step):
    a, b = (k, n - k + 1) if step == 1 else (k + 1, n - k)
    scale = mpmath.loggamma(a + b) - mpmath.loggamma(a) - mpmath.loggamma(b)
    deviation = mpmath.sqrt(mpmath.mpf(a) * b / (a + b) ** 3)
    points = sorted(theta - step * deviation * distance for distance in (0, 1, 3, 12))
    return mpmath.quad(
        lambda x: mpmath.exp(scale + (a - 1) * mpmath.log(x) + (b - 1) * mpmath.log1p(-x)),
        points,
        method="gauss-legendre",
    )


@pytest.mark.parametrize("s", CONFIDENCES)
@pytest.mark.slow
def test_both_bodies_are_within_1e_7_of_mpmath(solvers, s):
    sizes = (1, 2, 25, 1000, 1999, 10**6, 10**9, 10**12)
    counts = {(k, n) for n in sizes for k in (0, 1, 7, 999, 1000, n // 3, n - 1000, n - 999, n - 1, n) if 0 <= k <= n}
    cases = [(k, n, s) for k, n in sorted(counts)]
    with mpmath.workdps(40):
        margin = mpmath.mpf("1e-7")
        for (k, n, _), *solved in zip(cases, *(solve(cases) for solve in solvers.values()), strict=True):
            probability = tail if min(k, n - k) < 5000 else tail_by_quadrature
            for thetas, step, edge in zip(zip(*solved, strict=True), (1, -1), (0, 1), strict=True):
                if k == edge * n:
                    assert set(thetas) == {edge}
                    continue
                # The true root lies between these two, and so is near both answers. At 1, a tail is 0 or 1.
                near = [max(thetas) * (1 - margin), min(thetas) * (1 + margin)]
                tails = [probability(k, n, x, step) if x < 1 else int(step == 1) for x in near]
                assert near[0] < near[1], (k, n, step)
                assert min(tails) < (1 - mpmath.mpf(s)) / 2 < max(tails), (k, n, step)


def test_check_values(bounds):
    cases = [(10, 25, 0.99), (40, 10**4, 0.99), (1000, 10**9, 0.99), (999, 10**10, 0.99)]
    expected = [
        (0.167863501518, 0.670207200983),
        (2.56031517853e-3, 5.93055761961e-3),
        (9.20424082325e-7, 1.08437282232e-6),
        (9.19464787605e-8, 1.08333214563e-7),
    ]
    assert bounds(cases) == [pytest.approx(pair, rel=1e-7, abs=0) for pair in expected]


def test_bounds_hold_the_estimate_rise_with_k_and_widen_with_confidence(bounds):
    chance, cases = random.Random(1), []
    for _ in range(150):
        n = int(10 ** chance.uniform(0.4, 6))
        k, s = chance.randrange(n), chance.uniform(0.5, 0.999)
        cases += [(k, n, s), (k + 1, n, s), (k, n, (1 + s) / 2)]
    found = bounds(cases)
    for (k, n, _), base, more, surer in zip(cases[::3], found[::3], found[1::3], found[2::3], strict=True):
        assert 0 <= surer[0] <= base[0] <= k / n < base[1] < surer[1] <= 1
        assert base[0] < more[0]
        assert base[1] < more[1]


def test_each_bound_misses_no_more_often_than_its_tail(bounds):
    chance = random.Random(2)
    for n, s in ((5, 0.9), (30, 0.99), (80, 0.5)):
        found = bounds([(k, n, s) for k in range(n + 1)])
        # Just outside a bound, the chance of a miss is at its greatest.
        for theta in [chance.random() for _ in range(30)] + [lower * (1 - 1e-6) for lower, _ in found[1:]]:
            chances = [float(mpmath.binomial(n, k)) * theta**k * (1 - theta) ** (n - k) for k in range(n + 1)]
            assert sum(p for p, (lower, _) in zip(chances, found, strict=True) if lower > theta) <= (1 - s) / 2
            assert sum(p for p, (_, upper) in zip(chances, found, strict=True) if upper < theta) <= (1 - s) / 2 + 1e-9


def test_null_gives_null(bounds):
    assert bounds([("NULL", 5, 0.99), (0, "NULL", 0.99)]) == [(None, None)] * 2


@pytest.mark.parametrize(("arguments", "named"), [("-1, 5", "k = -1"), ("6, 5", "k = 6"), ("1, 5, 99", "of 99")])
def test_impossible_arguments_are_named(functions, empty_file, arguments, named):
    with pytest.raises(CollocError, match=named):
        functions.sql(f"SELECT theta_lower({arguments})")
    with pytest.raises(AssertionError, match=named):
        shell(empty_file, f"SELECT theta_upper({arguments});")


@pytest.mark.slow
def test_python_runs_scipy_on_distinct_counts_and_only_for_the_measures_read(austen, monkeypatch):
    from scipy.special import betaincinv

    solved = []

    def counting(a, b, tail, of_beta, of_gamma):
        solved.append(len(a) * (of_beta is betaincinv))
        return _quantiles(a, b, tail, of_beta, of_gamma)

    monkeypatch.setattr("duckdb_colloc.database.bounds._quantiles", counting)

    def bounds_solved(query):
        solved.clear()
        austen.sql(query)
        return sum(solved)

    distinct = value(austen, "SELECT count(DISTINCT (n12, n2)) FROM collocations")
    assert bounds_solved("SELECT max(conservative_mi) FROM collocations(confidence := 0.9)") == distinct
    assert bounds_solved("SELECT max(COLUMNS(*)) FROM collocations") == 0
    distinct = value(austen, "SELECT count(DISTINCT (n12, n1)) FROM collocations")
    assert bounds_solved("SELECT max(conservative_mi_reverse) FROM collocations(confidence := 0.9)") == distinct


@pytest.mark.slow
def test_register_adds_the_functions_and_writes_nothing(tmp_path):
    with duckdb.connect(tmp_path / "mine.duckdb") as connection:
        connection.execute(
            "CREATE TABLE words AS SELECT 1 AS doc_id, 1 AS sentence_id, range AS position, 'a' AS word FROM range(3)"
        )
        duckdb_colloc.register(connection)
        duckdb_colloc.register(connection)
        assert rows(connection.sql("SELECT n12, n FROM collocations('words')").to_arrow_table()) == [(2, 3)]
    assert shell(tmp_path / "mine.duckdb", "FROM duckdb_functions() WHERE NOT internal;") == []
