#include "shared/core/random.hpp"
#include "tests/replica/agreement.hpp"
#include "tests/replica/lossless_link.hpp"

#include <map>

// This tests the whole codec: whatever the network does, all that a client decodes is exactly the server's.

namespace skerry::replica::test {
namespace {

/// A state in which anything may change, a little or wildly.
class RandomState {
public:
    explicit RandomState(std::uint64_t seed) : random_{seed} { state.enemies.clear(); }

    void step() {
        state.tick += one_tick;
        come_and_go();
        for (Enemy& enemy : state.enemies) {
            change(enemy);
        }
        change_list(state.telegraphs, model_.telegraphs[0]);
        change_list(state.projectiles, model_.projectiles[0]);
        change_list(state.drops, model_.drops[0]);
        state.players[0].motion.at = place();
        state.players[0].technique_cooldowns[random_.below(8)] = {random_.below(100)};
        events.resize(rarely() ? max_events_per_tick : random_.below(4));
        for (world::Event& event : events) {
            event = {random_.coin() ? world::EventType::attack : world::EventType::died,
                     ActorId{next_id_ - random_.below(9)}, ActorId{7}, place(), random_.below(2'000'000'000)};
        }
    }

    State state = sample::state();
    std::vector<world::Event> events;

private:
    bool rarely() { return random_.below(25) == 0; }
    Vec2 place() { return {random_.between(-4'000'000, 4'000'000), random_.below(3000)}; }
    template <typename Field>
    void scramble(Field& field, std::int32_t count) {
        field = rarely() ? static_cast<Field>(random_.below(count)) : field;
    }

    /// Runs of slots empty and fill, so slots are reused, and whole blocks and the end of the range come and
    /// go.
    void come_and_go() {
        std::vector<Enemy>& enemies = state.enemies;
        const std::int32_t first = random_.below(150);
        const std::int32_t end = first + random_.below(rarely() ? 100 : 8);
        std::erase_if(enemies, [&](const Enemy& enemy) {
            return Range<std::int32_t>{first, end - 1}.holds(static_cast<std::int32_t>(enemy.slot));
        });
        for (std::int32_t slot = random_.below(4) == 0 ? end : first; slot < end; ++slot) {
            enemies.push_back(
                {static_cast<std::uint16_t>(slot), {}, {ActorId{next_id_++}, world::Archetype{1}}});
        }
        std::ranges::sort(enemies, {}, &Enemy::slot);
    }

    void change(Enemy& enemy) {
        auto& [x, y, height, facing] = enemy.transform;
        if (enemy.slot % 4 != 0) {
            x = static_cast<std::uint16_t>(x + enemy.slot % 19 - 9 + random_.below(2));
            y = static_cast<std::uint16_t>(y + enemy.slot % 7 - 3);
            facing = static_cast<std::uint8_t>(facing + enemy.slot % 5 - 2);
            enemy.net.anim_frame = static_cast<std::uint8_t>((enemy.net.anim_frame + 1) % 20);
        }
        scramble(x, 65536);
        scramble(y, 65536);
        scramble(height, 256);
        scramble(facing, 256);
        scramble(enemy.net.phase, count_of<world::Phase>);
        scramble(enemy.net.clip, 2);
        scramble(enemy.net.health, 256);
        scramble(enemy.net.statuses.bits, 1 << count_of<world::Status>);
        scramble(enemy.net.tint, count_of<world::Status>);
        scramble(enemy.net.elite, 2);
    }

    void change(Telegraph& telegraph) {
        telegraph.attacker = ActorId{telegraph.id};
        telegraph.shape.origin = random_.coin() ? place() : telegraph.shape.origin;
        scramble(telegraph.shape.facing.turns, 65536);
        telegraph.hits = std::max(telegraph.hits, state.tick - Ticks{3});
        telegraph.ends = std::max(telegraph.ends, telegraph.hits + Ticks{random_.below(20)});
    }
    void change(Projectile& projectile) {
        projectile.at = rarely() ? Vec2{} : projectile.at + projectile.velocity;
    }
    void change(Drop& drop) { scramble(drop.amount, 2'000'000'000); }

    /// Now and then a list outgrows a page.
    template <typename Item>
    void change_list(std::vector<Item>& items, Item model) {
        std::erase_if(items, [&](const Item& /*item*/) { return random_.below(8) == 0; });
        for (int added = random_.below(rarely() ? 200 : 3); added > 0; --added) {
            model.id = next_id_++;
            items.push_back(model);
        }
        for (Item& item : items) {
            change(item);
        }
    }

    const State model_ = sample::state();
    Random random_;
    std::uint32_t next_id_ = 100;
};

struct LinkFaults {
    Ratio loss{0};
    Ratio duplicates{0};
    Ticks jitter;
};

/// One direction of a connection.
class LossyChannel {
public:
    explicit LossyChannel(std::uint64_t seed) : random_{seed} {}

    void post(Ticks now, const Bytes& message, const LinkFaults& faults) {
        for (int copies = random_.chance(faults.duplicates) ? 2 : 1; copies > 0; --copies) {
            if (!random_.chance(faults.loss)) {
                in_flight_.emplace(now + Ticks{random_.below(faults.jitter.count + 1)}, message);
            }
        }
    }

    std::vector<Bytes> take_due(Ticks now) {
        std::vector<Bytes> due;
        while (!in_flight_.empty() && in_flight_.begin()->first <= now) {
            due.push_back(std::move(in_flight_.extract(in_flight_.begin()).mapped()));
        }
        return due;
    }

private:
    Random random_;
    std::multimap<Ticks, Bytes> in_flight_;
};

struct SentTick {
    State state;
    std::vector<world::Event> events;
};

bool matches_what_was_sent(const Page& page, const std::map<Ticks, SentTick>& sent) {
    return agrees(page, sent.at(page.tick).state) &&
           std::ranges::all_of(page.events, [&](const NumberedEvent& numbered) {
               return sent.at(numbered.tick).events.at(numbered.number) == numbered.event;
           });
}

/// A client, and beside it a decoder that starts afresh from its primer now and then, as a replay does.
struct TestClient {
    LinkFaults faults;
    LossyChannel down;
    LossyChannel up;
    SnapshotSender sender{Seat{2}};
    Decoder decoder;
    Decoder primed;
    std::size_t blocks_unpacked = 0;
};

/// Sends one history to three clients, whose links have different faults.
class Broadcast {
public:
    explicit Broadcast(std::uint64_t seed) : world_(seed), random_{~seed} {
        for (const LinkFaults faults :
             {LinkFaults{}, LinkFaults{{250}, {250}, {6}}, LinkFaults{{500}, {100}, {50}}}) {
            clients.push_back({faults, LossyChannel(random_.next()), LossyChannel(random_.next())});
        }
        begin_epoch();
    }

    /// Gives the state that each client can make of this tick's pages alone.
    std::vector<State> tick() {
        if (!calm && random_.below(100) == 0) {
            begin_epoch();
        }
        world_.step();
        sent_[now()] = {world_.state, world_.events};
        history_.record(world_.state);
        std::vector<State> states;
        for (TestClient& client : clients) {
            serve(client, calm ? LinkFaults{} : client.faults);
            states.push_back(watch(client, calm ? LinkFaults{} : client.faults));
        }
        return states;
    }

    const State& state() const { return world_.state; }

    std::vector<TestClient> clients;
    bool calm = false;

private:
    Ticks now() const { return world_.state.tick; }

    void begin_epoch() {
        world_.state.epoch = ++catalogue_.epoch;
        catalogue_.models[0].clips[0].length = {random_.between(1, 30)};
        history_.begin(catalogue_);
        for (TestClient& client : clients) {
            for (const Bytes& piece : catalogue_messages(catalogue_)) {
                REQUIRE((client.decoder.decode(piece) && client.primed.decode(piece)));
            }
        }
    }

    void serve(TestClient& client, const LinkFaults& faults) {
        for (const Bytes& message : client.up.take_due(now())) {
            client.sender.acknowledge(from_client<Inputs>(message).acknowledgements);
        }
        for (const Bytes& page : client.sender.pages(history_, world_.events, 0)) {
            REQUIRE(page.size() <= net::max_unsequenced_message);
            client.down.post(now(), page, faults);
        }
    }

    State watch(TestClient& client, const LinkFaults& faults) {
        SnapshotReceiver receiver = receiver_for(catalogue_);
        for (const Bytes& bytes : client.down.take_due(now())) {
            const Page page = page_from(client.decoder, bytes);
            REQUIRE(matches_what_was_sent(page, sent_));
            REQUIRE(page_from(client.primed, bytes) == page);
            client.blocks_unpacked += page.blocks.size() - from_server<Page>(bytes).blocks.size();
            if (page.tick == now()) {
                REQUIRE(receiver.receive(page));
            }
            if (random_.below(150) == 0) {
                prime(client);
            }
        }
        client.up.post(now(), encode(Inputs{1, {}, client.decoder.take_acknowledgements()}), faults);
        receiver.advance_to(now());
        return receiver.state();
    }

    void prime(TestClient& client) const {
        client.primed = decoder_for(catalogue_);
        for (const Bytes& message : client.decoder.primer()) {
            REQUIRE(std::holds_alternative<Unknown>(*client.primed.decode(message)));
        }
    }

    RandomState world_;
    Random random_;
    world::Catalogue catalogue_ = sample::catalogue();
    SnapshotHistory history_;
    std::map<Ticks, SentTick> sent_;
};

TEST_CASE("under any loss, duplication and reordering all that is decoded is exactly the server's") {
    std::array<std::size_t, 3> blocks_unpacked{};
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        Broadcast broadcast(seed);
        for (int tick = 0; tick < 200; ++tick) {
            const std::vector<State> states = broadcast.tick();
            REQUIRE(states.front() == broadcast.state());
        }
        // Whatever was lost before, the first tick that arrives whole is decoded whole.
        broadcast.calm = true;
        for (const State& state : broadcast.tick()) {
            CHECK(state == broadcast.state());
        }
        for (std::size_t i = 0; i < blocks_unpacked.size(); ++i) {
            blocks_unpacked[i] += broadcast.clients[i].blocks_unpacked;
        }
    }
    CHECK(std::ranges::min(blocks_unpacked) > 1000);
}

} // namespace
} // namespace skerry::replica::test
