#include "shared/net/invite.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::net {
namespace {

constexpr Secret counting{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0xAF}};
const std::string digits = "000102030405060708090a0b0c0d0eaf6";
const std::string link = "skerry://play.example:7441/" + digits;

TEST_CASE("an invite is its address, its secret and a check digit, then its alternates") {
    Invite invite{{{"play.example", 7441}}, counting};
    CHECK(invite.text() == link);
    invite.endpoints.push_back({"192.168.1.4", 7440});
    invite.endpoints.push_back({"10.0.0.2", 9});
    CHECK(invite.text() == link + "?alt=192.168.1.4:7440&alt=10.0.0.2:9");
    CHECK(*parse_invite(invite.text()) == invite);
}

TEST_CASE("an invite carries its server's fingerprint, through a line break anywhere, and hides it all") {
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

TEST_CASE("a cut-off or mistyped fingerprint is damage, and never taken for none") {
    const std::string start = link + "?key=";
    for (const std::string& key : {std::string(), digits.substr(0, 32), "1" + digits.substr(1)}) {
        CHECK(test::contains(parse_invite(start + key).error().message, "its key is cut off"));
    }
}

TEST_CASE("the complaint about a damaged invite does not repeat its secret") {
    CHECK_FALSE(test::contains(parse_invite("skerry://host:7440" + digits).error().message, digits));
}

TEST_CASE("an invite is found among spaces, quotes, words and line breaks") {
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

TEST_CASE("an invite cut off anywhere is called damaged") {
    for (std::size_t length = std::string_view("skerry://").size(); length < link.size(); ++length) {
        const auto invite = parse_invite(link.substr(0, length));
        REQUIRE_FALSE(invite);
        CHECK(test::contains(invite.error().message, "damaged"));
    }
}

TEST_CASE("any one wrong digit of a secret is caught") {
    for (std::size_t i = 0; i < digits.size(); ++i) {
        for (const char digit : std::string_view("0123456789abcdefg")) {
            std::string typed = digits;
            typed[i] = digit;
            CHECK(Secret::parse(typed).has_value() == (typed == digits));
        }
    }
}

TEST_CASE("unknown query keys and unreadable alternates are ignored") {
    const auto invite = parse_invite(link + "?relay=a.example:1&alt=[::1]:7440&&flag&alt=10.0.0.2");
    CHECK(invite->endpoints == std::vector<Endpoint>{{"play.example", 7441}, {"10.0.0.2", 7441}});
}

TEST_CASE("an invite cannot name more addresses than the limit") {
    std::string text = link + "?";
    for (int i = 1; i < 100; ++i) {
        text += "alt=10.0.0." + std::to_string(i) + "&";
    }
    CHECK(parse_invite(text)->endpoints.size() == max_invite_endpoints);
}

TEST_CASE("a bad address is named, and a missing port is the default") {
    CHECK(parse_invite("skerry://host/" + digits)->endpoints.front().port == default_port);
    CHECK(test::contains(parse_invite("skerry://host:70000/" + digits).error().message, "port"));
    CHECK(test::contains(parse_invite("skerry://[::1]:7440/" + digits).error().message, "IPv4"));
    CHECK(test::contains(parse_invite("skerry://:7440/" + digits).error().message, "host name"));
    CHECK(test::contains(parse_invite("hello").error().message, "not an invite"));
}

} // namespace
} // namespace skerry::net
