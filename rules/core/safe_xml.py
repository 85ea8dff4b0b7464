"""XML from users, parsed within limits."""

from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from rules.core.fields import RefusedError

_MAX_DEPTH = 40
_MAX_ELEMENTS = 200_000
_CUT_SHORT = {
    errors.codes[message]
    for message in (
        errors.XML_ERROR_NO_ELEMENTS,
        errors.XML_ERROR_UNCLOSED_TOKEN,
        errors.XML_ERROR_PARTIAL_CHAR,
        errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


class _BoundedBuilder(TreeBuilder):
    depth = 0
    count = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        self.count += 1
        if self.depth > _MAX_DEPTH:
            raise RefusedError(f"its XML nests more than {_MAX_DEPTH} deep")
        if self.count > _MAX_ELEMENTS:
            raise RefusedError(f"it has more than {_MAX_ELEMENTS:,} XML elements")
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def parse(text: str) -> Element:
    builder = _BoundedBuilder()
    # The text is already decoded, so whatever encoding it declares no longer applies.
    parser = DefusedXMLParser(target=builder, encoding="utf-8", forbid_dtd=True)
    try:
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException:
        raise RefusedError("it declares XML entities or a DTD, which HERO Designer never writes") from None
    except ParseError as error:
        if not builder.count:
            raise RefusedError("it is not a HERO Designer file, since it does not start as XML") from None
        if error.code in _CUT_SHORT:
            raise RefusedError("it is cut short (truncated): save or send it again") from None
        raise RefusedError(f"its XML is damaged ({error})") from None
    return root


def well_formed(text: str) -> str:
    parse(text)
    return text
