#include "shared/net/invite.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::net {
namespace {

constexpr Secret counting{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0xAF}};

struct InviteText {
    const std::string digits = "000102030405060708090a0b0c0d0eaf6";
    const std::string link = "skerry://play.example:7441/" + digits;
};

TEST_CASE_FIXTURE(InviteText, "an invite is its address, its secret and a check digit, then its alternates") {
    Invite invite{{{"play.example", 7441}}, counting};
    CHECK(invite.text() == link);
    invite.endpoints.push_back({"192.168.1.4", 7440});
    invite.endpoints.push_back({"10.0.0.2", 9});
    CHECK(invite.text() == link + "?alt=192.168.1.4:7440&alt=10.0.0.2:9");
    CHECK(*parse_invite(invite.text()) == invite);
}

TEST_CASE_FIXTURE(
    InviteText,
    "an invite carries its server's fingerprint, through a line break anywhere, and hides it all") {
    const Invite invite{{{"play.example", 7441}, {"10.0.0.2", 9}}, counting, Fingerprint{counting.bytes}};
    const std::string keyed = link + "?key=" + digits;
    CHECK(invite.text() == keyed + "&alt=10.0.0.2:9");
    CHECK(*parse_invite(invite.text()) == invite);
    CHECK(without_invites(invite.text()).find_first_not_of('*', 9) == std::string::npos);
    for (std::size_t at = 9; at < keyed.size(); ++at) {
        CHECK(parse_invite(keyed.substr(0, at) + "\n " + keyed.substr(at) + "\nbe quick")->server ==
              invite.server);
    }
}

TEST_CASE_FIXTURE(InviteText, "a cut-off or mistyped fingerprint is damage, and never taken for none") {
    const std::string start = link + "?key=";
    for (const std::string& key : {std::string(), digits.substr(0, 32), "1" + digits.substr(1)}) {
        CHECK(test::contains(parse_invite(start + key).error().message, "its key is cut off"));
    }
}

TEST_CASE_FIXTURE(InviteText, "the complaint about a damaged invite does not repeat its secret") {
    CHECK_FALSE(test::contains(parse_invite("skerry://host:7440" + digits).error().message, digits));
}

TEST_CASE_FIXTURE(InviteText, "an invite is found among spaces, quotes, words and line breaks") {
    const Invite expected{{{"play.example", 7441}}, counting};
    for (const std::string& pasted :
         {"  " + link + " \r\n", '"' + link + '"', "'" + link + "'", "“" + link + "”", "`" + link + "`",
          "<" + link + ">", "invite: " + link + "\nreach: the LAN only", "join " + link + ". be quick",
          link + "/", link.substr(0, 40) + "\n  " + link.substr(40),
          std::string("SKERRY://Play.Example:7441/000102030405060708090A0B0C0D0EAF6")}) {
        CAPTURE(pasted);
        const auto invite = parse_invite(pasted);
        REQUIRE(invite);
        CHECK(*invite == expected);
    }
}

TEST_CASE("an invite is hidden in any letter case, and so is a bare secret, but not the words around them") {
    CHECK(net::without_invites("at SKERRY://h:1/AB, then") == "at SKERRY://******* then");
    const std::string secret = net::Secret::random().text();
    CHECK(net::without_invites("pw=" + secret + "!") == "pw=" + std::string(secret.size(), '*') + "!");
    CHECK(net::without_invites("a decade of 0123456789abcdef") == "a decade of 0123456789abcdef");
}

TEST_CASE_FIXTURE(InviteText, "an invite cut off anywhere is called damaged") {
    for (std::size_t length = std::string_view("skerry://").size(); length < link.size(); ++length) {
        const auto invite = parse_invite(link.substr(0, length));
        REQUIRE_FALSE(invite);
        CHECK(test::contains(invite.error().message, "damaged"));
    }
}

TEST_CASE_FIXTURE(InviteText, "any one wrong digit of a secret is caught") {
    for (std::size_t i = 0; i < digits.size(); ++i) {
        for (const char digit : std::string_view("0123456789abcdefg")) {
            std::string typed = digits;
            typed[i] = digit;
            CHECK(Secret::parse(typed).has_value() == (typed == digits));
        }
    }
}

TEST_CASE_FIXTURE(InviteText, "unknown query keys and unreadable alternates are ignored") {
    const auto invite = parse_invite(link + "?later=a.example:1&alt=[::x]:7440&&flag&alt=10.0.0.2");
    CHECK(invite->endpoints == std::vector<Endpoint>{{"play.example", 7441}, {"10.0.0.2", 7441}});
}

TEST_CASE_FIXTURE(InviteText,
                  "an invite carries IPv6 addresses and a relay, even as a browser escapes them") {
    const Invite invite{{{"play.example", 7441}, {"2001:db8::1", 9}},
                        counting,
                        Fingerprint{counting.bytes},
                        Endpoint{"relay.example", 7441}};
    const std::string keyed = link + "?key=" + digits;
    CHECK(invite.text() == keyed + "&relay=relay.example:7441&alt=[2001:db8::1]:9");
    CHECK(*parse_invite(invite.text()) == invite);
    CHECK(*parse_invite(keyed + "&relay=relay.example&alt=%5B2001%3Adb8%3A%3A1%5D%3A9") == invite);
    CHECK(without_invites(invite.text()).find_first_not_of('*', 9) == std::string::npos);
    // A relay knows a host only by its key.
    CHECK_FALSE(parse_invite(link + "?relay=relay.example")->relay);
}

TEST_CASE(
    "an IPv6 address needs brackets only before a port, and a malformed number is not taken for a name") {
    for (const char* text : {"2001:DB8:0::1", "[2001:db8::1]", "[2001:db8::1]:5"}) {
        CHECK(*parse_endpoint(text, 5) == Endpoint{"2001:db8::1", 5});
    }
    for (const char* text : {"203.0.113", "203.0.113.256:1", "7440", "0x7f.1", "0x7f000001"}) {
        CHECK(test::contains(parse_endpoint(text, 5).error().message, "four numbers from 0 to 255"));
    }
    for (const char* text :
         {"", "[", "[]", "[::1", "[::1]5", "[::1]:", "[name]:5", "fe80::1%eth0", "a:1:2"}) {
        CHECK_FALSE_MESSAGE(static_cast<bool>(parse_endpoint(text, 5)), text);
    }
}

TEST_CASE("private addresses end where their ranges do") {
    for (const char* text : {"10.0.0.1", "172.16.0.1", "172.31.0.1", "192.168.0.1", "100.64.0.1",
                             "100.127.0.1", "169.254.0.1", "fc00::1", "fd00::1", "fe80::1"}) {
        CHECK_MESSAGE(Ip::parse(text)->is_private(), text);
    }
    for (const char* text :
         {"11.0.0.1", "172.15.0.1", "172.32.0.1", "100.63.0.1", "100.128.0.1", "2001:db8::1"}) {
        CHECK_FALSE_MESSAGE(Ip::parse(text)->is_private(), text);
    }
}

TEST_CASE(
    "an invite that is wrapped at any column keeps every way in, and gains nothing from the words after it") {
    const Invite invite{{{"play.example", 7441}, {"2001:db8::1", 7440}, {"10.0.0.2", 5000}},
                        counting,
                        Fingerprint{counting.bytes},
                        Endpoint{"relay.example", 7441}};
    const std::string whole = invite.text();
    for (std::size_t width = 10; width <= whole.size(); ++width) {
        std::string wrapped;
        for (std::size_t at = 0; at < whole.size(); at += width) {
            wrapped += whole.substr(at, width) + "\r\n  ";
        }
        for (const char* after :
             {"", "be quick", "2 of us are in", "19:30 tonight", "local: skerry://127.0.0.1:1/0"}) {
            CHECK_MESSAGE(*parse_invite(wrapped + after) == invite, wrapped, std::string(after));
        }
    }
}

TEST_CASE_FIXTURE(InviteText, "an invite cannot name more addresses than the limit") {
    std::string text = link + "?";
    for (int i = 1; i < 100; ++i) {
        text += "alt=10.0.0." + std::to_string(i) + "&";
    }
    CHECK(parse_invite(text)->endpoints.size() == max_invite_endpoints);
}

TEST_CASE_FIXTURE(InviteText, "a bad address is named, and a missing port is the default") {
    CHECK(parse_invite("skerry://host/" + digits)->endpoints.front().port == default_port);
    CHECK(test::contains(parse_invite("skerry://host:70000/" + digits).error().message, "port"));
    CHECK(test::contains(parse_invite("skerry://[::x]:7440/" + digits).error().message, "IPv6"));
    CHECK(test::contains(parse_invite("skerry://:7440/" + digits).error().message, "host name"));
    CHECK(test::contains(parse_invite("hello").error().message, "not an invite"));
}

} // namespace
} // namespace skerry::net
