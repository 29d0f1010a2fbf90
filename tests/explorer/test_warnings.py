from exploring import page_of


def test_robust_keywords_of_one_genre_spread_over_genres(client):
    page = page_of(client, "/keywords?target.genre=news&spread=by.genre&by=robust_log_ratio")
    [said] = page.xpath("//p[@class = 'hint']/text()")
    assert said.endswith("rest on one document. That is too little evidence for a robust measure.")
