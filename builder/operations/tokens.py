from hashlib import sha256


def token_for(page_token: str, *sent: str) -> str:
    """The same text from one page lands once. Other text from that page, as after a lost answer, is no repeat."""
    return sha256(ascii((page_token, sent)).encode()).hexdigest()[:40] if page_token else ""
