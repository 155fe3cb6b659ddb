#include "shared/core/random.hpp"
#include "shared/text/text.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::text {
namespace {

TEST_CASE("ordinary text in any script is left alone") {
    for (const std::string_view text : {"Åsa", "島の番人", "مرحبا", "🦀 crab", R"({} %s "q" <b> ##id \n)"}) {
        CHECK(plain_text(text, max_chat_length) == text);
    }
}

TEST_CASE("controls and direction overrides go, and white space becomes single spaces") {
    CHECK(plain_name("\x1b[2Jred\x07") == "[2Jred");
    CHECK(plain_name(" one\r\ninvite:\t\ttwo ") == "one invite: two");
    CHECK(plain_name(std::string_view("a\0b", 3)) == "ab");
    // NOLINTNEXTLINE(misc-misleading-bidirectional): the override is what is being removed
    CHECK(plain_name("a\u202Eb\u200Bc\u009Bd\u2028e") == "abcd e");
}

TEST_CASE("bytes that are not UTF-8 become replacement characters") {
    CHECK(plain_name("a\xFFz") == "a�z");
    CHECK(plain_name("\xC0\x8A") == "��");           // An overlong line feed.
    CHECK(plain_name("\xED\xA0\x80") == "���");      // A surrogate.
    CHECK(plain_name("\xF4\x90\x80\x80") == "����"); // Past the last code point.
    CHECK(plain_name("z\xE2\x82") == "z��");         // Cut off.
}

TEST_CASE("length is counted in characters, and none is cut in half") {
    CHECK(plain_text("åäöü", 3) == "åäö");
    CHECK(plain_name(std::string(5000, 'x')).size() == max_name_length);
}

TEST_CASE("a name is never empty") {
    CHECK(plain_name(" \t\u200B") == "Player");
}

TEST_CASE("a name never looks like a seat or an identity in one of the host's commands") {
    CHECK(plain_name(" Seat: 3") == "Seat 3");
    CHECK(plain_name("i\u200Bd:ab12") == "id ab12");
    CHECK(plain_name("ID:") == "ID");
    CHECK(plain_name("Sid: the seal") == "Sid: the seal");
}

TEST_CASE("any bytes come out as text that cleaning leaves alone") {
    Random random{7};
    for (int round = 0; round < 2000; ++round) {
        std::string raw(random.below(40), '\0');
        std::ranges::generate(raw, [&] { return static_cast<char>(random.below(256)); });
        const std::string clean = plain_name(raw);
        REQUIRE(plain_name(clean) == clean);
        REQUIRE(std::ranges::none_of(clean, [](unsigned char c) { return c < 0x20 || c == 0x7F; }));
    }
}

} // namespace
} // namespace skerry::text
