#include "shared/net/secure/crypto.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/net/secure/key_log.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::net {
namespace {

bool is_private(const std::filesystem::path& file) {
    using std::filesystem::perms;
    return std::filesystem::status(file).permissions() == (perms::owner_read | perms::owner_write);
}

TEST_CASE("a profile keeps one identity, for its owner's eyes only") {
    const test::TempDir dir;
    const auto first = Identity::from_profile(dir / "new/profile");
    REQUIRE(first);
    CHECK(Identity::from_profile(dir / "new/profile")->public_key() == first->public_key());
    CHECK(Identity::from_profile(dir / "other")->public_key() != first->public_key());
    CHECK(is_private(dir / "new/profile/identity"));
}

TEST_CASE("a version 1 identity file gives the key that it always did") {
    const test::TempDir dir;
    // The first test vector of RFC 8032.
    test::write_file(
        dir / "identity",
        "skerry-identity-1 9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60\r\n");
    CHECK(to_hex(Identity::from_profile(dir.path())->public_key()) ==
          "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
}

TEST_CASE("a damaged or newer identity is an error, and is left as it is") {
    const test::TempDir dir;
    for (const std::string_view bytes : {"", "skerry-identity-1 9d61", "skerry-identity-2 anything"}) {
        test::write_file(dir / "identity", bytes);
        CHECK(test::contains(Identity::from_profile(dir.path()).error().message, "damaged"));
        CHECK(test::read_file(dir / "identity") == bytes);
    }
    CHECK(test::contains(Identity::from_profile(dir / "identity/below").error().message, "cannot make"));
}

TEST_CASE("a key log is private, and gains a line for each connection") {
    const test::TempDir dir;
    const SessionKeys keys{{1}, {2}, {3}};
    KeyLog::open(dir / "keys")->write(keys);
    KeyLog::open(dir / "keys")->write(keys);
    const std::string zeros(62, '0');
    const std::string line = "SKERRY_KEYS_1 01" + zeros + " 02" + zeros + " 03" + zeros + "\n";
    CHECK(test::read_file(dir / "keys") == line + line);
    CHECK(is_private(dir / "keys"));
    CHECK(test::contains(KeyLog::open(dir / "missing/keys").error().message, "missing/keys"));
}

TEST_CASE("a key log is never added to a file of another kind") {
    const test::TempDir dir;
    test::write_file(dir / "save.db", "SQLite format 3");
    CHECK(test::contains(KeyLog::open(dir / "save.db").error().message, "save.db is not a key log"));
    CHECK(test::read_file(dir / "save.db") == "SQLite format 3");
}

} // namespace
} // namespace skerry::net
