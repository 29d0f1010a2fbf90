"""The text and the tokens in XML, and what HTML and Office files share with it."""
