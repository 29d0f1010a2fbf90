-- The odds x / (1 - x) at which I_x(a, b) = (1 - confidence) / 2.
-- Odds keep their digits at both ends, where 1 - x would not.
CREATE OR REPLACE MACRO _beta_odds(a, b, confidence) AS
list_transform(
    [{ 'a': a, 'b': b, 'ln_2p': ln(1 - confidence) }],
    lambda beta: list_transform(
        [{
            'offset_': ln(beta.a * beta.b / (2 * pi() * (beta.a + beta.b))) / 2
            + _stirling_remainder(beta.a + beta.b) - _stirling_remainder(beta.a) - _stirling_remainder(beta.b)
            - beta.ln_2p + ln(2),
            -- The fraction ends by itself after b terms when b is whole.
            'depth': least(CASE WHEN beta.b = floor(beta.b) THEN beta.b END, 8 - 70 / beta.ln_2p)::BIGINT
        }],
        lambda fixed: beta.a / beta.b * exp(list_reduce(
            list_resize([{ 'd': _beta_start(beta.a, beta.b, beta.ln_2p), 'is_close': FALSE }], 5),
            lambda found, step: CASE
                WHEN found.is_close THEN found
                -- Each step cubes the error, in standard deviations.
                ELSE list_transform(
                    [_beta_step(found.d, beta.a, beta.b, fixed.offset_, fixed.depth)],
                    lambda d: { 'd': d, 'is_close': abs(d - found.d) < 0.003 * sqrt(1 / beta.a + 1 / beta.b) }
                )[1]
            END
        ).d)
    )[1]
)[1];
