#pragma once

#include "server/host/session/catalogue_messages.hpp"
#include "server/host/session/input_queue.hpp"
#include "server/host/session/loaded_content.hpp"
#include "server/host/session/seats.hpp"
#include "server/host/telemetry/delivery.hpp"
#include "server/host/upload/uplink.hpp"
#include "shared/core/clock.hpp"
#include "shared/core/crew.hpp"
#include "shared/replica/pacing/congestion_control.hpp"
#include "shared/replica/snapshot/sender.hpp"

#include <map>

namespace skerry::host {

/// This limits the size of any one message from a client, before encryption.
constexpr std::size_t max_client_message = 1024;

/// What a client has said that it can take.
struct Abilities {
    bool takes_zstd = false;
    std::size_t slot_limit = replica::max_slots;
    bool takes_patches = false;

    /// Returns a refusal if the state has more enemies than the client can hold.
    std::optional<net::ConnectionEnd> objection_to(const replica::State& state) const;
};

/// A connection that has a seat.
struct Client {
    explicit Client(Seat its_seat) : seat(its_seat), snapshots(its_seat) {}

    /// Passes the message's inputs, acknowledgements and receipt to the members that use them.
    void take(const replica::Inputs& message);

    Seat seat;
    Abilities abilities;
    /// Its pages wait this much longer for its first catalogue to go out. A client gives up after 3 s of
    /// silence, and a piece of a catalogue can take longer than that to arrive whole.
    Ticks pages_wait{45};
    /// Its character left the world in mid-fight, and would be hit unseen if it came back before the
    /// catalogue.
    bool returns_once_loaded = false;
    bool was_told_a_catalogue = false;
    bool needs_whole_board =
        true; ///< It has had none, or has been spared changes that it could not keep up with.
    InputQueue inputs;
    replica::SnapshotSender snapshots;
    replica::CongestionControl congestion;
    std::vector<Bytes> pages;     ///< Of the latest tick.
    replica::Staleness staleness; ///< It is measured once a second.

    core::RateLimit message_limit = core::per_second(500, 1000); ///< Past this rate the client is refused.
    core::RateLimit input_limit = core::per_second(60, 120);     ///< Past the others, the message is dropped.
    core::RateLimit inspect_limit = core::per_second(10, 10);
    core::RateLimit chat_limit = core::per_second(1, 5);
    core::RateLimit request_limit = core::per_second(5, 10);
    core::RateLimit ping_limit = core::per_second(1, 3);
    core::RateLimit limit_notice_limit = core::per_second(1, 1);
};

/// Returns whether one of the commands changes the roster, as every change of it comes with one.
bool changes_roster(std::span<const sim::Command> commands);

/// The players in the game. It ties connections to seats, and turns joins and leaves into commands.
class Party {
public:
    Party(const Settings& settings, const LoadedContent& loaded, Outbox& outbox)
        : seats_(settings.max_players), loaded_(&loaded), outbox_(&outbox), uplink_(settings.upload, outbox) {
    }

    /// Gives the peer a seat and welcomes it, or else returns the reason to refuse it.
    std::optional<net::ConnectionEnd> admit(net::PeerId peer, const net::PublicKey& identity,
                                            const std::string& name, const Abilities& abilities);
    /// Notes that the peer has sent something, which brings a held character back into the world.
    Client& hear(net::PeerId peer);
    /// Handles a clean quit. The seat is freed, and what the character carried is forfeit.
    void quit(net::PeerId peer);
    /// Handles a lost connection. The character stays a while, so pulling the cable is no way out of a fight.
    void lose(net::PeerId peer);
    void refuse(net::PeerId peer, const net::ConnectionEnd& refusal);
    /// Frees a taken or held seat at the host's command, as a quit would.
    void expel(Seat seat, const net::ConnectionEnd& refusal);
    /// Refuses the clients that the horde has outgrown, and frees their seats.
    void dismiss_outgrown(const replica::State& state);

    /// Adds a command for the next tick, in order with the joins and leaves.
    void queue(sim::Command command) { commands_.push_back(std::move(command)); }
    /// Returns whether anyone is seated or has just left, so that the world must go on stepping.
    bool needs_ticks() const { return !seats_.all_free() || !commands_.empty(); }
    /// Adds the players' commands and inputs to the next tick.
    void contribute(sim::TickInput& input);
    /// Sends the reliable messages that the upload limits have room for, and then a snapshot to each client
    /// whose character is in the world.
    void send(const replica::SnapshotHistory& history, std::span<const world::Event> events,
              const core::Crew& crew);

    /// These queue reliable messages for `send`.
    void tell(net::PeerId peer, Topic topic, const SharedMessage& message);
    void tell_all(Topic topic, const SharedMessage& message);
    /// A new catalogue takes the place of any that waits, and of its board.
    void tell_catalogue(net::PeerId peer, CatalogueMessages& catalogue);
    void tell_catalogue_to_all(CatalogueMessages& catalogue);
    /// Call this on every tick, with the changes, if any, that have led to this board.
    void tell_board(const world::Board& board, const std::vector<Bytes>& changes);
    /// These queue a line from the server itself.
    void notify(net::PeerId peer, std::string_view text);
    void notify_all(std::string_view text);

    const Seats& seats() const { return seats_; }
    Delivery delivery() const;
    /// Returns nothing while the seat has no connection.
    std::optional<net::PeerId> peer_in(Seat seat) const;
    /// Returns the seat's number and its player's name, for the log.
    std::string describe(Seat seat) const;

private:
    void vacate(Seat seat, std::string_view why);
    void bring_in(net::PeerId peer, const replica::Welcome& welcome);
    /// Tells everyone else what has become of the seat's player.
    void announce(Seat seat, std::string_view what);
    void bring_back_the_loaded();
    void act_on_silence();
    /// Several threads may call this at once, for different clients.
    void make_pages(net::PeerId peer, Client& client, const replica::SnapshotHistory& history,
                    std::span<const world::Event> events) const;

    Seats seats_;
    const LoadedContent* loaded_;
    Outbox* outbox_;
    Uplink uplink_;
    std::map<net::PeerId, Client> clients_;
    std::vector<sim::Command> commands_;
    Ticks now_;
};

} // namespace skerry::host
