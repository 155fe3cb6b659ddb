#pragma once

#include "server/host/party.hpp"
#include "server/host/recording.hpp"
#include "server/host/save_queue.hpp"
#include "shared/replica/state.hpp"

namespace skerry::host {

/// The hosted game: messages in, one step of the world, messages out. It has no socket and no clock.
class Game {
public:
    /// With no storage, nothing is saved.
    Game(Stage stage, const Settings& settings, Storage* storage, Outbox& outbox);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// For a peer that has proved the secret. Gives the reason to refuse it, if there is one.
    std::optional<net::Ending> admit(net::PeerId peer, const net::PublicKey& identity,
                                     const std::string& name);
    /// An empty message says only that the client is still there.
    void receive(net::PeerId peer, net::ByteView message, net::Time now);
    void quit(net::PeerId peer) { party_.quit(peer); }
    void lose(net::PeerId peer) { party_.lose(peer); }

    /// Frees the seat, which must be taken or held, and tells its player why.
    void expel(Seat seat, const net::Ending& refusal) { party_.expel(seat, refusal); }
    /// A line of chat from the server itself.
    void say(std::string_view text);
    /// For the next tick's input.
    void order(const sim::Command& command) { input_.commands.push_back(command); }

    /// Takes effect on the next tick. An error changes nothing.
    void reload(const Result<Stage>& stage);
    /// Does nothing while the world is paused.
    void tick();
    void finish_recording();

    /// With nobody connected and no seat held, time stands still.
    bool paused() const { return !party_.needs_ticks() && input_.commands.empty(); }
    const sim::World& world() const { return *world_; }
    const Stage& stage() const { return stage_; }
    const Party& party() const { return party_; }
    /// As of the latest tick.
    const replica::State& state() const { return state_; }
    const world::Catalogue& catalogue() const { return catalogue_; }
    std::size_t living_enemies() const;

private:
    void answer(net::PeerId peer, Client& client, const replica::ClientMessage& message, net::Time now);
    void chat(net::PeerId peer, Client& client, const std::string& text, net::Time now);
    void pass_on(const replica::Chat& line);
    void publish_catalogue();

    Stage stage_;
    Outbox* outbox_;
    Party party_;
    bool keeps_chat_;
    std::optional<SaveQueue> save_queue_;
    sim::WorldPtr world_;

    world::Catalogue catalogue_;
    std::vector<net::Bytes> catalogue_messages_;
    sim::TickInput input_;
    std::vector<world::Event> events_;
    replica::State state_;
    replica::SnapshotHistory history_;
    std::optional<Recording> recording_;
};

} // namespace skerry::host
