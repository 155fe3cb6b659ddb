#include "shared/text/text.hpp"
#include "tests/host/hosted_game.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using net::EndReason;

constexpr std::string_view race_track = R"({
  "seconds": 1, "arena": { "size": [90, 10] }, "players": [{ "at": [2, 2] }, { "at": [2, 8] }]
})";

TEST_CASE("sending inputs faster gains nothing") {
    SteppedGame hosted(8, race_track);
    Guest& honest = hosted.join();
    Guest& hasty = hosted.join();
    const world::Input run{.move_x = 127};
    const auto race = [&](Ticks length) {
        for (Ticks t; t < length; t += one_tick) {
            honest.play({run});
            for (int packet = 0; packet < 4; ++packet) {
                hasty.play(std::vector(8, run));
            }
            hosted.run(one_tick);
        }
        return hasty.me()->motion.at.x - honest.me()->motion.at.x;
    };
    // Its only lead is the ticks that it had let pass before the start.
    const Length lead = race(one_second);
    CHECK(lead <= honest.catalogue().player.speed.per_tick() * host::InputQueue::max_catch_up);
    CHECK(race(one_second * 8) <= lead);
    CHECK(honest.me()->motion.at.x > 40 * one_u);
}

TEST_CASE("chat reaches everyone as plain text, under the speaker's seat and name") {
    SteppedGame hosted;
    Guest& listener = hosted.join();
    Guest& speaker = hosted.join(net::Identity::fresh(), "Åsa");
    listener.chat.clear();
    speaker.send(replica::encode(replica::Say{" \n"}));
    speaker.send(replica::encode(replica::Say{"hello\r\n\x1b[2J" + std::string(500, '!')}));
    hosted.run(Ticks{2});
    REQUIRE(listener.chat.size() == 1);
    CHECK(listener.chat[0] ==
          replica::Chat{Seat{1}, "Åsa", "hello [2J" + std::string(text::max_chat_length - 9, '!')});
    CHECK(speaker.chat == listener.chat);
}

TEST_CASE("chat past its rate is dropped, and only the speaker is told") {
    SteppedGame hosted;
    Guest& listener = hosted.join();
    Guest& speaker = hosted.join();
    listener.chat.clear();
    for (int i = 0; i < 50; ++i) {
        speaker.send(replica::encode(replica::Say{"spam"}));
    }
    hosted.run(one_second * 2);
    CHECK(listener.chat.size() == 5);
    CHECK(speaker.chat.size() == 6);
    CHECK(speaker.was_told("Not sent"));
    speaker.send(replica::encode(replica::Say{"sorry"}));
    CHECK(hosted.until([&] { return listener.was_told("sorry"); }));
}

TEST_CASE(
    "a message that is too large, too frequent or malformed gets its own refusal, and harms nobody else") {
    SteppedGame hosted;
    const Guest& bystander = hosted.join();
    Guest& large = hosted.join();
    large.send(replica::encode(replica::Say{std::string(host::max_client_message, 'x')}));
    CHECK(contains(hosted.ending_of(large).message(), "the most is 1024"));

    Guest& frequent = hosted.join();
    for (int round = 0; round < 20; ++round) {
        for (int i = 0; i < 100; ++i) {
            frequent.play({{}});
        }
        hosted.run(one_tick);
    }
    CHECK(hosted.ending_of(frequent) ==
          net::ConnectionEnd{EndReason::over_limit, "too many messages a second"});

    Guest& garbled = hosted.join();
    garbled.send(Bytes(40, 0xEE));
    CHECK(hosted.ending_of(garbled).reason == EndReason::bad_message);

    hosted.run(host::silence_limit);
    CHECK(bystander.connection.joined());
    CHECK(bystander.state().players.size() == 1);
}

TEST_CASE("the inspector is answered by the server, to the asker alone and at a limited rate") {
    SteppedGame hosted(8, R"({
      "seconds": 1, "arena": { "size": [20, 10] }, "players": [{ "at": [5, 5], "invulnerable": true }],
      "enemies": [{ "id": "spacer", "at": [10, 5], "set": { "leash_radius": 17 } }]
    })");
    Guest& asker = hosted.join();
    const Guest& other = hosted.join();
    hosted.run(one_second);
    const ActorId enemy = asker.state().enemies[0].net.actor_id;
    asker.send(replica::encode(replica::Inspect{ActorId{999}}));
    for (int i = 0; i < 100; ++i) {
        asker.send(replica::encode(replica::Inspect{enemy}));
    }
    hosted.run(Ticks{5});
    CHECK(other.inspections.empty());
    REQUIRE(asker.inspections.size() == 9);
    const replica::Inspection& inspection = asker.inspections[0];
    CHECK(inspection.enemy == enemy);
    CHECK(inspection.target == asker.me()->actor_id);
    CHECK(inspection.post == Vec2{10000, 5000});
    CHECK(inspection.leash_radius == 17 * one_u);
    CHECK(std::ranges::any_of(inspection.behaviors, [](const replica::BehaviorVerdict& verdict) {
        return !verdict.holds && !verdict.why.empty() && contains(verdict.source, "enemies/spacer.json:");
    }));
}

} // namespace
} // namespace skerry::test
