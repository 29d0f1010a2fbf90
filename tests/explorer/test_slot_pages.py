from urllib.parse import urlencode

import pytest
from exploring import page_of


@pytest.mark.slow
def test_a_slot_is_marked_and_its_counts_open_their_lines(client):
    query = urlencode({"q": '"strong" @[pos="NOUN"]'})
    lines = page_of(client, f"/search?{query}&sort=target,R1")
    nodes = lines.xpath("//span[@class='node']")
    assert nodes
    assert all(node.text_content().strip() == f"strong {node.xpath('string(.//mark)')}" for node in nodes)
    [count] = page_of(client, f"/search/collocates?{query}").xpath("//td//a[contains(@href, '/lines?w=tea&')]")
    marks = page_of(client, count.get("href")).xpath("//span[@class='node']//mark/text()")
    assert marks == ["tea"] * int(count.text_content())
