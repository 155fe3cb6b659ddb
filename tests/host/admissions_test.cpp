#include "tests/host/answers.hpp"
#include "tests/host/venue.hpp"

namespace skerry::test {
namespace {

using host::Admissions;

net::Identity numbered_identity(std::uint8_t number) {
    return net::Identity(net::Identity::Seed{number});
}

/// A live server, and who can get into it with which invite.
struct Club : LiveVenue {
    const std::string first_invite = invite;
    const net::Identity friend_identity = numbered_identity(1);
    const net::Identity pest = numbered_identity(2);

    std::string new_invite_after(std::vector<std::string> words) {
        words.emplace_back("--json");
        return json_of(admin(words))["invite"];
    }

    /// "in", or the reason for the refusal.
    std::string knock(const std::string& with_invite,
                      const net::Identity& identity = net::Identity::fresh()) {
        invite = with_invite;
        Guest& guest = call(identity, "Caller");
        REQUIRE(until([&] { return guest.connection.joined() || guest.connection.ending(); }));
        const std::string outcome(guest.connection.joined() ? "in"
                                                            : name_of(guest.connection.ending()->reason));
        guest.connection.quit();
        return outcome;
    }
};

TEST_CASE_FIXTURE(Club, "a rotation shuts out newcomers only, and so it stays after a restart") {
    const Guest& playing = join(friend_identity);
    const std::string second_invite = new_invite_after({"rotate-invite"});
    const std::string third_invite = new_invite_after({"rotate-invite"});
    CHECK(playing.connection.joined());
    CHECK(eventually([&] { return contains(server.process().out(), "invite: " + third_invite); }));
    CHECK_FALSE(contains(server.log(), net::parse_invite(third_invite)->secret.text()));

    for (int run = 0; run < 2; ++run) {
        CHECK(knock(first_invite, friend_identity) == "in");
        CHECK(knock(second_invite, friend_identity) == "in");
        CHECK(knock(first_invite) == "wrong_invite");
        CHECK(knock(second_invite) == "wrong_invite");
        CHECK(knock(third_invite) == "in");
        server.restart();
        CHECK(server.invite() == third_invite);
    }
}

TEST_CASE_FIXTURE(Club, "an admission outlasts a kill, so a later rotation does not shut the friend out") {
    CHECK(knock(first_invite, friend_identity) == "in");
    server.restart();
    new_invite_after({"rotate-invite"});
    CHECK(knock(first_invite, friend_identity) == "in");
}

TEST_CASE_FIXTURE(Club, "a banned player stays out, with a new identity too, until the ban is lifted") {
    join(friend_identity);
    const Guest& banned = join(pest, "Pest");
    const std::string second_invite = new_invite_after({"ban", "1", "for", "good"});
    CHECK(ending_of(banned).message() == "banned by the host (for good)");

    for (int run = 0; run < 2; ++run) {
        CHECK(knock(first_invite, pest) == "banned");
        CHECK(knock(second_invite, pest) == "banned");
        CHECK(knock(first_invite) == "wrong_invite");
        CHECK(knock(first_invite, friend_identity) == "in");
        server.restart();
    }
    CHECK(json_of(admin({"--json", "admitted"}))[1]["banned"] == true);
    check_refused(admin({"unban", "Caller"}), 1, "nobody who is banned");
    CHECK(admin({"unban", "Pest"}).status == 0);
    server.restart();
    CHECK(knock(first_invite, pest) == "in");
}

TEST_CASE_FIXTURE(Club, "one who has left can be banned, and their spare identities forgotten") {
    const net::Identity spare = numbered_identity(3);
    join(friend_identity);
    join(pest, "Pest").connection.quit();
    CHECK(knock(first_invite, spare) == "in");
    new_invite_after({"ban", "Pest"});
    CHECK(json_of(admin({"--json", "forget-absent"}))["forgotten"] == 1);
    CHECK(knock(first_invite, pest) == "banned");
    CHECK(knock(first_invite, spare) == "wrong_invite");
    CHECK(knock(first_invite, friend_identity) == "in");
}

TEST_CASE_FIXTURE(Club, "removing the secret shuts out every old invite, and keeps the bans") {
    join(friend_identity);
    join(pest, "Pest");
    new_invite_after({"ban", "Pest"});
    server.stop();
    std::filesystem::remove(server.state_dir() / "secret");
    server.restart();
    CHECK(knock(first_invite, friend_identity) == "wrong_invite");
    CHECK(knock(server.invite(), pest) == "banned");
}

TEST_CASE_FIXTURE(Club, "a ban that cannot be stored fails and changes nothing, and admissions catch up") {
    const std::filesystem::path file = server.state_dir() / "admissions";
    write_file(file / "in the way", "");
    const Guest& guest = join(pest, "Pest");
    CHECK(server.logs("trying again each second"));
    check_refused(admin({"ban", "Pest"}), 1, "cannot write");
    CHECK(guest.connection.joined());
    CHECK(knock(first_invite) == "in");

    std::filesystem::remove(file / "in the way");
    std::filesystem::remove(file);
    CHECK(until([&] { return std::filesystem::exists(file); }));
    CHECK(contains(read_file(file), " Pest\n"));
}

TEST_CASE_FIXTURE(Club, "a ban stands if only its rotation fails, and the command says so") {
    const Guest& guest = join(pest, "Pest");
    std::filesystem::remove(server.state_dir() / "secret");
    write_file(server.state_dir() / "secret/in the way", "");
    check_refused(admin({"ban", "Pest"}), 1, "The invite has not changed");
    CHECK(ending_of(guest).reason == net::EndReason::banned);
    CHECK(knock(first_invite, pest) == "banned");
    CHECK(knock(first_invite) == "in");
}

TEST_CASE("one who is turned away from a full server has not been admitted") {
    SteppedVenue venue(1);
    venue.join();
    CHECK(venue.ending_of(venue.call()).reason == net::EndReason::full);
    CHECK(venue.host().door().admissions().entries().size() == 1);
}

TEST_CASE(
    "a version 1 file opens as it was written, and a damaged or newer one is refused and left as it is") {
    const TempDir dir;
    const std::string stored = read_file(source_dir() / "tests/host/admissions-version-1");
    write_file(dir / "secret", "skerry-secret-1 000102030405060708090a0b0c0d0eaf6\n");
    write_file(dir / "admissions", stored);
    const auto admissions = Admissions::open(dir.path());
    REQUIRE(admissions->secrets().size() == 2);
    REQUIRE(admissions->entries().size() == 2);
    CHECK(admissions->entries()[0].name == "Åsa the Bold");
    CHECK(admissions->entries()[0].secret == admissions->secrets()[1]);
    CHECK_FALSE(admissions->refusal_of(admissions->entries()[0]));
    CHECK(admissions->refusal_of(admissions->entries()[1])->reason == net::EndReason::banned);
    CHECK(host::AdmissionBook::parse(stored)->text() == stored);

    for (const std::string& bad :
         {stored.substr(0, 100), "skerry-admissions-2" + stored.substr(19), std::string()}) {
        write_file(dir / "admissions", bad);
        check_refused(
            run({program("skerry-server"), "--bind", "127.0.0.1", "--port", "0", "--state-dir", dir.path()}),
            2, "admissions is damaged");
        CHECK(read_file(dir / "admissions") == bad);
    }
}

TEST_CASE("admissions and retired secrets are bounded, but no ban and no secret in use is dropped") {
    const TempDir dir;
    auto admissions = Admissions::open(dir.path());
    const host::Admission regular{{1}, admissions->secret(), "Regular"};
    admissions->admit(regular);
    REQUIRE(admissions->ban({2}, "Pest"));
    for (std::size_t i = 0; i < Admissions::recent_secrets + 5; ++i) {
        REQUIRE(admissions->rotate());
    }
    CHECK(admissions->secrets().size() == 1 + Admissions::recent_secrets + 1);
    CHECK(admissions->secrets().back() == regular.secret);

    for (std::size_t i = 0; i < Admissions::max_admitted; ++i) {
        CHECK_FALSE(admissions->refusal_of(regular));
        admissions->admit({{3, static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8U)}});
    }
    CHECK(admissions->refusal_of(regular)->reason == net::EndReason::wrong_invite);
    CHECK(admissions->refusal_of({{2}, admissions->secret()})->reason == net::EndReason::banned);
    CHECK(std::filesystem::status(dir / "admissions").permissions() ==
          (std::filesystem::perms::owner_read | std::filesystem::perms::owner_write));
}

} // namespace
} // namespace skerry::test
