-- One Halley step from d towards ln I_x(a, b) = ln p, where d = logit(x) - logit(a / (a + b)).
-- ln I is concave in d; its first derivative is h and its second is h(gap - h).
-- `offset_` is the constant part of ln(x^a (1 - x)^b / B(a, b)), less ln p.
-- A one-item list_transform names a value, which a macro would otherwise compute at each mention.
CREATE OR REPLACE MACRO _beta_step(d, a, b, offset_, depth) AS
list_transform(
    [{
        'x': a / (a + b * exp(-d)),
        'gap': -a * b * _expm1(d) / (b + a * exp(d)),
        'mirrored': CASE WHEN a > b THEN -d ELSE d END
    }],
    lambda here: list_transform(
        [{
            'h': _beta_fraction(a, b, here.x, here.gap, depth),
            'z': least(a, b) / (a + b) * _expm1(here.mirrored)
        }],
        lambda part: list_transform(
            [offset_ + least(a, b) * here.mirrored - (a + b) * _log1p(part.z) - ln(part.h)],
            lambda miss: d - miss / greatest(part.h - miss * (here.gap - part.h) / 2, part.h / 2)
        )[1]
    )[1]
)[1];
