#pragma once

#include "server/host/session/board_feed.hpp"
#include "server/host/session/docking_recorder.hpp"
#include "server/host/session/party.hpp"
#include "server/host/storage/save_queue.hpp"
#include "server/record/state_pool.hpp"
#include "shared/threads/thread_crew.hpp"

namespace skerry::host {

/// The hosted game takes players' messages, steps the world and sends the results. It has no socket or clock.
class Game {
public:
    /// If `storage` is null, nothing is saved.
    Game(LoadedContent loaded, const Settings& settings, Storage* storage, Outbox& outbox);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Seats a peer that has proved the secret, or returns the reason to refuse it.
    std::optional<net::ConnectionEnd> admit(net::PeerId peer, const net::PublicKey& identity,
                                            const std::string& name, const Abilities& abilities = {});
    /// Handles a message from a seated peer. An empty one says only that the client is still there.
    void receive(net::PeerId peer, ByteView message, core::Time now);
    void quit(net::PeerId peer) { party_.quit(peer); }
    void lose(net::PeerId peer) { party_.lose(peer); }

    /// Frees the seat, which must be taken or held, and tells its player why.
    void expel(Seat seat, const net::ConnectionEnd& refusal) { party_.expel(seat, refusal); }
    /// Sends a line of chat from the server itself.
    void say(std::string_view text);
    /// Adds a command to the next tick's input.
    void order(const sim::Command& command) { input_.commands.push_back(command); }

    /// Switches to the new content on the next tick. An error is reported, and changes nothing.
    void reload(const Result<LoadedContent>& loaded);
    /// Steps the world, unless it is paused.
    void tick();
    void finish_recording();
    /// Hands the storage the scores and loadouts that it has not been given yet.
    void save_now();
    /// These give to the party the shares of the bank that are kept for all who are absent, or for one.
    void release_absent_shares();
    void release_share(const net::PublicKey& identity);

    /// The world is paused while nobody is connected and no seat is held.
    bool paused() const { return !party_.needs_ticks() && input_.commands.empty(); }
    const sim::World& world() const { return *world_; }
    const LoadedContent& loaded() const { return loaded_; }
    const Party& party() const { return party_; }
    bool has_seat(const net::PublicKey& identity) const {
        return party_.seats().seat_of(identity).has_value();
    }
    /// Returns the replicated state as of the latest tick. The reference lasts until the next.
    const replica::State& state() const { return *state_; }
    const world::Catalogue& catalogue() const { return catalogue_; }
    /// Returns the board as players see it, which is without anything that is still to be saved.
    const world::Board& board() const { return board_feed_.shown(); }
    const PlayerRecords& records() const { return records_; }
    std::size_t living_enemies() const;
    std::size_t tick_threads() const { return crew_.hands(); }

private:
    void answer(net::PeerId peer, Client& client, const replica::ClientMessage& message, core::Time now);
    void chat(net::PeerId peer, Client& client, const std::string& text, core::Time now);
    void broadcast_chat(const replica::Chat& line);
    void replicate();
    void publish_catalogue();

    // These are in game_campaign.cpp.
    void begin_campaign(Storage* storage);
    void request(net::PeerId peer, Client& client, const world::Request& request, core::Time now);
    /// Adds to the next tick's commands what only the records know.
    void complete_commands();
    /// Brings the records and the save up to date with the step just taken.
    void follow_campaign();
    /// Tells the players what has changed and is saved. Returns the board's messages, for the capture.
    std::vector<Bytes> show_campaign();
    void announce_purchases();
    world::Board whole_board() const;
    std::string name_of_character(ActorId character) const;

    LoadedContent loaded_;
    threads::ThreadCrew crew_;
    Party party_;
    bool keeps_chat_;
    std::optional<SaveQueue> save_queue_;
    sim::WorldPtr world_;

    std::string world_name_;
    PlayerRecords records_;
    std::int64_t kept_back_ = 0; ///< What the simulation was last told.
    bool shares_changed_ = true; ///< Whether it may have to be told again.
    std::optional<world::Summary> summary_;
    BoardFeed board_feed_;

    world::Catalogue catalogue_;
    CatalogueMessages catalogue_messages_;
    sim::TickInput input_;
    std::vector<world::Event> events_;
    record::StatePool states_;
    std::shared_ptr<replica::State> state_; ///< It must not change once the recorder has it.
    replica::SnapshotHistory history_;
    std::optional<DockingRecorder> recording_;
};

} // namespace skerry::host
