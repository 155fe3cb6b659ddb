#include "shared/net/secure/server_pin.hpp"
#include "tests/host/hosted_game.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

struct RotationFixture : LiveGame {
    /// Runs a command that rotates, and gives the new secret.
    net::Secret rotate(const std::vector<std::string>& words = {"rotate-invite"}) {
        const Finished done = admin(words);
        REQUIRE_MESSAGE(done.status == 0, done.err);
        return net::parse_invite(done.out)->secret;
    }

    bool learns(const Guest& guest, const net::Secret& secret) {
        return until([&] { return guest.connection.pin()->secret() == secret; });
    }

    net::Secret first_secret() const { return net::parse_invite(invite)->secret; }
};

TEST_CASE_FIXTURE(RotationFixture,
                  "an invite names the server's key, which outlasts a restart and a rotation") {
    const std::optional<net::Fingerprint> key = net::parse_invite(invite)->server;
    REQUIRE(key);
    rotate();
    server.restart();
    CHECK(net::parse_invite(server.invite())->server == key);
}

TEST_CASE_FIXTURE(RotationFixture,
                  "a ban sends the new secret to the friends who are seated, and to nobody else") {
    const net::Identity rude = net::Identity::fresh();
    const Guest& ada = join(net::Identity::fresh(), "Ada");
    const Guest& banned = join(rude, "Rude");
    const net::Secret secret = rotate({"ban", "Rude"});
    CHECK(learns(ada, secret));
    CHECK(ending_of(banned).reason == net::EndReason::banned);
    CHECK(banned.connection.pin()->secret() == first_secret());

    const Guest& again = call(rude);
    CHECK(ending_of(again).reason == net::EndReason::banned);
    CHECK(again.connection.pin()->secret() == first_secret());

    REQUIRE(server.stop() == 0);
    CHECK_FALSE(contains(server.log(), secret.text()));
}

TEST_CASE_FIXTURE(
    RotationFixture,
    "a friend whose seat was held is sent the secret on coming back, and one who was kicked is not") {
    const net::Identity held = net::Identity::fresh();
    const net::Identity kicked = net::Identity::fresh();
    crash(join(held, "Ada"));
    crash(join(kicked, "Bo"));
    const net::Secret secret = rotate();
    REQUIRE(admin({"kick", "Bo"}).status == 0);
    CHECK(learns(join(held, "Ada"), secret));
    for (int visit = 0; visit < 2; ++visit) {
        Guest& returned = join(kicked, "Bo");
        act(returned, {});
        CHECK(returned.connection.pin()->secret() == first_secret());
    }
}

} // namespace
} // namespace skerry::test
