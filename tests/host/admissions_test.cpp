#include "tests/host/answers.hpp"
#include "tests/host/hosted_game.hpp"

namespace skerry::test {
namespace {

using host::AccessControl;

net::Identity numbered_identity(std::uint8_t number) {
    return net::Identity(net::Identity::Seed{number});
}

/// A live server, with helpers to find out who can join it with which invite.
struct InviteFixture : LiveGame {
    const std::string first_invite = invite;
    const net::Identity friend_identity = numbered_identity(1);
    const net::Identity pest = numbered_identity(2);

    std::string new_invite_after(std::vector<std::string> words) {
        words.emplace_back("--json");
        return json_of(admin(words))["invite"];
    }

    /// Returns "in", or the reason for the refusal.
    std::string try_joining(const std::string& with_invite,
                            const net::Identity& identity = net::Identity::fresh()) {
        invite = with_invite;
        Guest& guest = call(identity, "Caller");
        REQUIRE(until([&] { return guest.connection.joined() || guest.connection.ending(); }));
        std::string outcome(guest.connection.joined() ? "in" : name_of(guest.connection.ending()->reason));
        guest.connection.quit();
        return outcome;
    }
};

TEST_CASE_FIXTURE(InviteFixture, "a rotation shuts out newcomers only, and so it stays after a restart") {
    const Guest& playing = join(friend_identity);
    const std::string second_invite = new_invite_after({"rotate-invite"});
    const std::string third_invite = new_invite_after({"rotate-invite"});
    CHECK(playing.connection.joined());
    CHECK(eventually([&] { return contains(server.process().out(), "invite: " + third_invite); }));
    CHECK_FALSE(contains(server.log(), net::parse_invite(third_invite)->secret.text()));

    for (int run = 0; run < 2; ++run) {
        CHECK(try_joining(first_invite, friend_identity) == "in");
        CHECK(try_joining(second_invite, friend_identity) == "in");
        CHECK(try_joining(first_invite) == "wrong_invite");
        CHECK(try_joining(second_invite) == "wrong_invite");
        CHECK(try_joining(third_invite) == "in");
        server.restart();
        CHECK(server.invite() == third_invite);
    }
}

TEST_CASE_FIXTURE(InviteFixture,
                  "an admission outlasts a kill, so a later rotation does not shut the friend out") {
    CHECK(try_joining(first_invite, friend_identity) == "in");
    REQUIRE(eventually([&] { return contains(read_file(server.state_dir() / "admissions"), " Caller\n"); }));
    server.restart();
    new_invite_after({"rotate-invite"});
    CHECK(try_joining(first_invite, friend_identity) == "in");
}

TEST_CASE_FIXTURE(InviteFixture,
                  "a banned player stays out, with a new identity too, until the ban is lifted") {
    join(friend_identity);
    const Guest& banned = join(pest, "Pest");
    const std::string second_invite = new_invite_after({"ban", "1", "for", "good"});
    CHECK(ending_of(banned).message() == "banned by the host (for good)");

    for (int run = 0; run < 2; ++run) {
        CHECK(try_joining(first_invite, pest) == "banned");
        CHECK(try_joining(second_invite, pest) == "banned");
        CHECK(try_joining(first_invite) == "wrong_invite");
        CHECK(try_joining(first_invite, friend_identity) == "in");
        server.restart();
    }
    const Json admitted = json_of(admin({"--json", "admitted"}));
    REQUIRE(admitted.size() == 2);
    for (const Json& person : admitted) {
        CHECK(person["banned"] == (person["name"] == "Pest"));
    }
    check_refused(admin({"unban", "Caller"}), 1, "nobody who is banned");
    CHECK(admin({"unban", "Pest"}).status == 0);
    server.restart();
    CHECK(try_joining(first_invite, pest) == "in");
}

TEST_CASE_FIXTURE(InviteFixture,
                  "a ban forgets whoever has no seat and says whom, and those who are playing stay") {
    const net::Identity spare = numbered_identity(3);
    const Guest& playing = join(friend_identity);
    join(spare, "Spare, \"the\"").connection.quit();
    join(numbered_identity(4), "Absent").connection.quit();
    join(pest, "Pest").connection.quit();
    const Json ban = json_of(admin({"--json", "ban", "Pest"}));
    CHECK(ban["forgotten"] == 2);
    CHECK(ban["invite_again"] == Json{"Absent", "Spare, \"the\""});
    CHECK(ban["still_seated"] == Json::array({"Guest"}));
    CHECK(playing.connection.joined());
    CHECK(std::ranges::all_of(playing.chat, [](const replica::Chat& line) {
        return line.text.ends_with(" joined.") || line.text.ends_with(" left.");
    }));
    for (int run = 0; run < 2; ++run) {
        CHECK(try_joining(first_invite, pest) == "banned");
        CHECK(try_joining(first_invite, spare) == "wrong_invite");
        CHECK(try_joining(first_invite, friend_identity) == "in");
        server.restart();
    }
    CHECK(try_joining(ban["invite"], numbered_identity(4)) == "in");
}

TEST_CASE_FIXTURE(InviteFixture, "forget-absent makes whoever has no seat need the new invite") {
    join(friend_identity);
    CHECK(try_joining(first_invite, pest) == "in");
    CHECK(json_of(admin({"--json", "forget-absent"}))["forgotten"] == 1);
    CHECK(try_joining(first_invite, pest) == "wrong_invite");
    CHECK(try_joining(first_invite, friend_identity) == "in");
}

TEST_CASE_FIXTURE(InviteFixture, "removing the secret shuts out every old invite, and keeps the bans") {
    join(friend_identity);
    join(pest, "Pest");
    new_invite_after({"ban", "Pest"});
    server.stop();
    std::filesystem::remove(server.state_dir() / "secret");
    server.restart();
    CHECK(try_joining(first_invite, friend_identity) == "wrong_invite");
    CHECK(try_joining(server.invite(), pest) == "banned");
}

TEST_CASE_FIXTURE(InviteFixture,
                  "a ban that cannot be stored is in force at once, says so, and is stored later") {
    // A folder where the draft would go keeps that one file from being written.
    std::string_view blocked;
    SUBCASE("the admissions") {
        blocked = "admissions";
    }
    SUBCASE("the new secret") {
        blocked = "secret";
    }
    const std::filesystem::path obstacle =
        server.state_dir() / (std::string(blocked) + "." + std::to_string(server.process().id()) + ".draft");
    std::filesystem::create_directory(obstacle);
    join(friend_identity);
    const Guest& guest = join(pest, "Pest");
    check_refused(admin({"ban", "Pest"}), 1, "The ban is in force");
    CHECK(ending_of(guest).reason == net::EndReason::banned);
    CHECK(try_joining(first_invite, pest) == "banned");
    CHECK(try_joining(first_invite) == "wrong_invite");
    CHECK(json_of(admin({"--json", "invite"}))["invite"] == first_invite);
    CHECK(server.health().status == 1);

    std::filesystem::remove(obstacle);
    REQUIRE(until([&] { return contains(server.log(), "everything is saved"); }));
    server.restart();
    CHECK(try_joining(server.invite(), pest) == "banned");
    CHECK(try_joining(first_invite) == "wrong_invite");
    CHECK(try_joining(first_invite, friend_identity) == "in");
}

TEST_CASE("one who is turned away from a full server has not been admitted") {
    SteppedGame hosted(1);
    hosted.join();
    CHECK(hosted.ending_of(hosted.call()).reason == net::EndReason::full);
    CHECK(hosted.host().gateway().access_control().entries().size() == 1);
}

TEST_CASE(
    "a version 1 file opens as it was written, and a damaged or newer one is refused and left as it is") {
    const TempDir dir;
    const std::string stored = read_file(source_dir() / "tests/host/admissions-version-1");
    write_file(dir / "secret", "skerry-secret-1 000102030405060708090a0b0c0d0eaf6\n");
    write_file(dir / "admissions", stored);
    const auto access_control =
        std::make_optional<AccessControl>(host::AccessFiles::open(dir.path())->wanted(), nullptr);
    REQUIRE(access_control->secrets().size() == 2);
    REQUIRE(access_control->entries().size() == 2);
    CHECK(access_control->entries()[0].name == "Åsa the Bold");
    CHECK(access_control->entries()[0].secret == access_control->secrets()[1]);
    CHECK_FALSE(access_control->refusal_of(access_control->entries()[0]));
    CHECK(access_control->refusal_of(access_control->entries()[1])->reason == net::EndReason::banned);
    CHECK(host::AccessList::parse(stored)->text() == stored);

    for (const std::string& bad :
         {stored.substr(0, 100), "skerry-admissions-2" + stored.substr(19), std::string()}) {
        write_file(dir / "admissions", bad);
        check_refused(
            run({program("skerry-server"), "--bind", "127.0.0.1", "--port", "0", "--state-dir", dir.path()}),
            2, "admissions is damaged");
        CHECK(read_file(dir / "admissions") == bad);
    }
}

/// An access control whose every change reaches the disk at once.
struct InstantAccessControl : AccessControl {
    InstantAccessControl()
        : AccessControl({net::Secret::random()},
                        [](const net::PublicKey& identity) { return identity[0] == seated; }) {}

    void rotate_and_store() {
        rotate();
        note_stored(take_due()->secret);
    }

    void admit_a_crowd(std::uint8_t mark) {
        for (std::size_t i = 0; i < max_admitted; ++i) {
            admit({{mark, static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8U)}, secret()});
        }
    }

    static constexpr std::uint8_t seated = 9;
};

TEST_CASE("admissions and retired secrets are bounded, but no ban and no secret in use is dropped") {
    InstantAccessControl control;
    const host::Admission regular{{1}, control.secret(), "Regular"};
    control.admit(regular);
    control.ban({2}, "Pest");
    for (std::size_t i = 0; i < AccessControl::recent_secrets + 5; ++i) {
        control.rotate_and_store();
    }
    CHECK(control.secrets().size() == 1 + AccessControl::recent_secrets + 1);
    CHECK(control.secrets().back() == regular.secret);

    control.admit_a_crowd(3);
    control.rotate_and_store();
    CHECK_FALSE(control.refusal_of(regular));
    control.admit_a_crowd(4);
    CHECK(control.entries().size() == AccessControl::max_admitted + 1);
    CHECK(control.refusal_of({{2}, control.secret()})->reason == net::EndReason::banned);
}

TEST_CASE("no crowd of newcomers pushes out a friend who has a seat") {
    InstantAccessControl control;
    const host::Admission playing{{InstantAccessControl::seated}, control.secret(), "Friend"};
    control.admit(playing);
    for (std::uint8_t crowd = 3; crowd < 6; ++crowd) {
        control.admit_a_crowd(crowd);
        control.rotate_and_store();
        CHECK_FALSE(control.refusal_of(playing));
    }
}

} // namespace
} // namespace skerry::test
