package dev.kindred;

import java.util.HexFormat;

/** Prints and parses the text form of keys. */
final class KeyText {
  private final String text;
  private int at;

  private KeyText(String text) {
    this.text = text;
  }

  static String print(Key key) {
    StringBuilder out = new StringBuilder();
    if (!key.namespace().isEmpty()) {
      quote(key.namespace(), out);
    }
    printPath(key, out);
    return out.toString();
  }

  private static void printPath(Key key, StringBuilder out) {
    Key parent = key.parent();
    if (parent != null) {
      printPath(parent, out);
    }
    out.append('/');
    if (endOfWord(key.kind(), 0) == key.kind().length()) {
      out.append(key.kind());
    } else {
      quote(key.kind(), out);
    }
    out.append(':');
    if (key.hasName()) {
      quote(key.name(), out);
    } else {
      out.append(key.id());
    }
  }

  private static void quote(String value, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < value.length(); ) {
      int c = value.codePointAt(i);
      i += Character.charCount(c);
      if (c == '"' || c == '\\') {
        out.append('\\').append((char) c);
      } else if (Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE) {
        out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
      } else {
        out.appendCodePoint(c);
      }
    }
    out.append('"');
  }

  /** Words are ASCII, so that the text of a key does not depend on the JDK's Unicode version. */
  private static int endOfWord(String value, int from) {
    int end = from;
    while (end < value.length() && isWordPart(value.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isWordPart(char c) {
    return c < 128 && (Character.isLetterOrDigit(c) || "_$.~-".indexOf(c) >= 0);
  }

  static Key parse(String text) {
    KeyText parser = new KeyText(text);
    String namespace = parser.atQuote() ? parser.quoted() : "";
    Key key = parser.element().inNamespace(namespace);
    while (parser.at < text.length()) {
      key = parser.element().withParent(key);
    }
    return key;
  }

  private Key element() {
    expect('/');
    String kind = atQuote() ? quoted() : word();
    if (kind.isEmpty()) {
      throw expected("a kind");
    }
    expect(':');
    if (atQuote()) {
      return Key.of(kind, quoted());
    }
    int start = at;
    try {
      return Key.of(kind, Long.parseLong(word()));
    } catch (NumberFormatException e) {
      at = start;
      throw expected("a 64-bit id or a quoted name");
    }
  }

  private String word() {
    int start = at;
    at = endOfWord(text, start);
    return text.substring(start, at);
  }

  private boolean atQuote() {
    return text.startsWith("\"", at);
  }

  private String quoted() {
    StringBuilder value = new StringBuilder();
    expect('"');
    while (at < text.length() && !atQuote()) {
      char c = text.charAt(at++);
      value.append(c == '\\' ? escaped() : c);
    }
    expect('"');
    return value.toString();
  }

  private char escaped() {
    if (atQuote() || text.startsWith("\\", at)) {
      return text.charAt(at++);
    }
    expect('u');
    int code = 0;
    for (int end = at + 4; at < end; at++) {
      if (at == text.length() || !HexFormat.isHexDigit(text.charAt(at))) {
        throw expected("a hexadecimal digit");
      }
      code = code << 4 | HexFormat.fromHexDigit(text.charAt(at));
    }
    return (char) code;
  }

  private void expect(char c) {
    if (at == text.length() || text.charAt(at) != c) {
      throw expected("'" + c + "'");
    }
    at++;
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException(
        "Expected "
            + what
            + " at position "
            + at
            + " of the key "
            + text
            + "; keys look like /Client:\"Bob\"/Contract:1");
  }
}
