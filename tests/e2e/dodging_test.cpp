#include "client/link/session.hpp"
#include "shared/brain/brain.hpp"
#include "tests/e2e/client_group.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace skerry::test {
namespace {

/// The attack that is aimed at the viewer, on its screen.
const replica::Telegraph* incoming(const link::View& view) {
    const auto found = std::ranges::find(view.telegraphs, view.me()->actor_id, &replica::Telegraph::target);
    return found == view.telegraphs.end() ? nullptr : &*found;
}

/// Presses dodge once for each attack, when its screen is `lead` before the hit.
Client::Controller reflex(Ticks lead) {
    return [lead, answered = std::uint32_t{}](const link::View& view) mutable {
        const replica::Telegraph* attack = incoming(view);
        const bool now =
            attack != nullptr && attack->id != answered && view.whole_tick() >= attack->hits - lead;
        answered = now ? attack->id : answered;
        return world::Input{.dodge = now};
    };
}

struct Score {
    int attempts = 0;
    int avoided = 0;
    int hit = 0;
    int set_aside = 0; ///< Dodges not counted, because the machine was too busy to keep the link's timing.
};

/// Watches one player's screen. It counts each dodge that began within `leads` of a hit, and what the server
/// then made of that attack.
class DodgeScorer {
public:
    DodgeScorer(ClientGroup& clients, const std::string& invite, Range<Ticks> leads, Score& score,
                Client::Controller controller)
        : leads_(leads), score_(&score), controller_(std::move(controller)),
          client_(&clients.join(invite, [this](const link::View& view) { return watch(view); })) {}

private:
    /// A verdict comes within the longest view lag, and before the next attack lands.
    static constexpr Ticks verdict_within{24};

    world::Input watch(const link::View& view) {
        if (view.began.dodge && pressed_ && leads_.holds(pressed_->lead) && !open_) {
            open_ = pressed_;
        }
        if (open_) {
            judge(view);
        }
        const world::Input input = controller_(view);
        const replica::Telegraph* attack = incoming(view);
        pressed_.reset();
        if (input.dodge && attack != nullptr) {
            pressed_ = {.hits = attack->hits, .lead = attack->hits - view.whole_tick()};
        }
        return input;
    }

    void judge(const link::View& view) {
        open_->disturbed = open_->disturbed || client_->disturbed();
        const bool avoided = events_on_me(view, world::EventType::dodged) > 0;
        const bool hit = events_on_me(view, world::EventType::hit) > 0;
        if (!avoided && !hit && view.whole_tick() < open_->hits + verdict_within) {
            return;
        }
        if (open_->disturbed) {
            ++score_->set_aside;
        } else {
            ++score_->attempts;
            score_->avoided += avoided ? 1 : 0;
            score_->hit += hit ? 1 : 0;
        }
        open_.reset();
    }

    struct Dodge {
        Ticks hits;
        Ticks lead;
        bool disturbed = false;
    };

    Range<Ticks> leads_;
    Score* score_;
    Client::Controller controller_;
    const Client* client_;
    std::optional<Dodge> pressed_;
    std::optional<Dodge> open_;
};

/// A client that dodges once, and reports view ticks of its own invention.
class LyingClient {
public:
    using Lie = std::function<std::optional<Ticks>(Ticks truth)>; ///< Returning nothing sends no input.

    LyingClient(const std::string& invite, Lie lie)
        : connection_(request_for(invite), Clock::now()), lie_(std::move(lie)) {}

    void frame() {
        const std::vector<net::Message> arrived = connection_.poll(Clock::now());
        for (const net::Message& message : session_.update(link::steady_now(), {}, arrived, view_)) {
            auto inputs = std::get<replica::Inputs>(*replica::decode_client_message(message.bytes));
            // Until it plays, its messages hold only a receipt.
            if (!inputs.inputs.empty()) {
                inputs.inputs.front().dodge = inputs.first_sequence == 1;
            }
            bool speaks = true;
            for (world::Input& input : inputs.inputs) {
                const std::optional<Ticks> claimed = lie_(input.view_tick);
                speaks = claimed.has_value();
                input.view_tick = claimed.value_or(Ticks{});
            }
            if (speaks) {
                connection_.send(message.channel, encode(inputs));
            }
        }
        hits += events_on_me(view_, world::EventType::hit);
        dodged += events_on_me(view_, world::EventType::dodged);
        if (const replica::Telegraph* attack = view_.me() == nullptr ? nullptr : incoming(view_)) {
            attacks += std::exchange(last_attack_, attack->id) == attack->id ? 0 : 1;
        }
    }

    int attacks = 0;
    int hits = 0;
    int dodged = 0;

private:
    net::Connection connection_;
    Lie lie_;
    link::Session session_;
    link::View view_;
    std::uint32_t last_attack_ = 0;
};

TEST_CASE("on a bad link 99% of the attacks dodged in time on screen are avoided, and late dodges are hit") {
    constexpr int bots = 6;
    constexpr int reflexes = 7;
    const Arena arena(pens(bots + reflexes + 1), bots + reflexes + 1);
    const Relay relay(arena.invite(), bad_link);
    ClientGroup clients;
    Score in_time;
    Score late;
    std::deque<DodgeScorer> scorers;
    // From the last tick before the hit to the earliest from which the invulnerable time still reaches it.
    const Range<Ticks> good{{1}, {5}};
    for (int i = 0; i < bots; ++i) {
        scorers.emplace_back(
            clients, relay.invite(), good, in_time,
            [brain = brain::Brain()](const link::View& view) mutable { return brain.decide(view); });
    }
    for (int i = 0; i < reflexes; ++i) {
        scorers.emplace_back(clients, relay.invite(), good, in_time, reflex({1 + i % 5}));
    }
    scorers.emplace_back(clients, relay.invite(), Range<Ticks>{{-3}, {-1}}, late, reflex({-1}));

    CHECK(clients.play_until([&] { return in_time.attempts >= 500 && late.attempts >= 20; }, 500));
    MESSAGE("avoided ", in_time.avoided, " of ", in_time.attempts, " in time (", in_time.set_aside,
            " set aside); hit by ", late.hit, " of ", late.attempts, " late");
    CHECK(in_time.avoided * 100 >= in_time.attempts * 99);
    CHECK(late.avoided == 0);
    CHECK(late.hit >= late.attempts - 1);
}

TEST_CASE("a client that lies about its view tick, or sends no input, is hit by every attack") {
    const Arena arena(pens(5));
    const Relay relay(arena.invite(), bad_link);
    std::deque<LyingClient> liars;
    liars.emplace_back(relay.invite(), [](Ticks /*truth*/) { return std::nullopt; });
    liars.emplace_back(relay.invite(), [first = std::optional<Ticks>{}](Ticks truth) mutable {
        return first = first.value_or(truth);
    });
    liars.emplace_back(relay.invite(), [](Ticks /*truth*/) { return Ticks{INT32_MAX}; });
    liars.emplace_back(relay.invite(), [](Ticks truth) { return Ticks{truth.count / 14 * 14}; });
    liars.emplace_back(relay.invite(),
                       [](Ticks truth) { return truth.count % 2 == 0 ? Ticks{INT32_MIN} : truth; });

    REQUIRE(ClientGroup().play_until([&] {
        std::ranges::for_each(liars, &LyingClient::frame);
        return std::ranges::all_of(liars, [](const LyingClient& liar) { return liar.attacks >= 6; });
    }));
    for (const LyingClient& liar : liars) {
        // The newest attack has yet to land, and the one dodge may have met the first.
        CHECK(liar.dodged <= 1);
        CHECK(liar.hits + liar.dodged >= liar.attacks - 2);
    }
}

TEST_CASE("a client that falls wholly silent is hit until its character leaves") {
    const Arena arena(pens(2));
    Relay relay(arena.invite(), bad_link);
    ClientGroup clients;
    const Client& silent = clients.join(relay.invite(), reflex({3}));
    const Client& watcher = clients.join(arena.invite());
    REQUIRE(clients.play_until(
        [&] { return watcher.playing() && events_on_me(silent.view(), world::EventType::dodged) > 0; }));

    relay.black_out(true);
    const ActorId victim = silent.view().me()->actor_id;
    std::int64_t hits = 0;
    REQUIRE(clients.play_until([&] {
        hits += std::ranges::count_if(watcher.view().events, [&](const world::Event& event) {
            return event.type == world::EventType::hit && event.target == victim;
        });
        return watcher.view().player(victim) == nullptr;
    }));
    CHECK(hits >= 1);
}

} // namespace
} // namespace skerry::test
