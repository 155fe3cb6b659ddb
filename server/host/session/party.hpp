#pragma once

#include "server/host/session/input_queue.hpp"
#include "server/host/session/loaded_content.hpp"
#include "server/host/session/seats.hpp"
#include "shared/core/clock.hpp"
#include "shared/net/connection_end.hpp"
#include "shared/net/transport.hpp"
#include "shared/replica/pacing/congestion_control.hpp"
#include "shared/replica/snapshot/sender.hpp"

#include <map>

namespace skerry::host {

/// The interface through which the game reaches connections. It keeps sockets and keys out of the game.
class Outbox {
public:
    virtual ~Outbox() = default;

    virtual void send(net::PeerId peer, net::Channel channel, ByteView message) = 0;
    /// Tells the peer why, and closes its connection. Nothing more is heard from it.
    virtual void refuse(net::PeerId peer, const net::ConnectionEnd& refusal) = 0;
};

/// This limits the size of any one message from a client, before encryption.
constexpr std::size_t max_client_message = 1024;

/// A connection that has a seat.
struct Client {
    explicit Client(Seat its_seat) : seat(its_seat), snapshots(its_seat) {}

    /// Passes the message's inputs, acknowledgements and receipt to the members that use them.
    void take(const replica::Inputs& message);

    Seat seat;
    bool takes_zstd = false;
    InputQueue inputs;
    replica::SnapshotSender snapshots;
    replica::CongestionControl congestion;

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
    /// One catalogue, in each of the forms that a client may ask for.
    struct CatalogueMessages {
        std::vector<Bytes> plain;
        std::vector<Bytes> compressed;
    };

    Party(std::size_t seat_count, const LoadedContent& loaded, Outbox& outbox)
        : seats_(seat_count), loaded_(&loaded), outbox_(&outbox) {}

    /// Gives the peer a seat and welcomes it, or else returns the reason to refuse it.
    std::optional<net::ConnectionEnd> admit(net::PeerId peer, const net::PublicKey& identity,
                                            const std::string& name, bool takes_zstd);
    /// Notes that the peer has sent something, which brings a held character back into the world.
    Client& hear(net::PeerId peer);
    /// Handles a clean quit. The seat is freed, and what the character carried is forfeit.
    void quit(net::PeerId peer);
    /// Handles a lost connection. The character stays a while, so pulling the cable is no way out of a fight.
    void lose(net::PeerId peer);
    void refuse(net::PeerId peer, const net::ConnectionEnd& refusal);
    /// Frees a taken or held seat at the host's command, as a quit would.
    void expel(Seat seat, const net::ConnectionEnd& refusal);

    /// Adds a command for the next tick, in order with the joins and leaves.
    void queue(sim::Command command) { commands_.push_back(std::move(command)); }
    /// Returns whether anyone is seated or has just left, so that the world must go on stepping.
    bool needs_ticks() const { return !seats_.all_free() || !commands_.empty(); }
    /// Adds the players' commands and inputs to the next tick.
    void contribute(sim::TickInput& input);
    /// Sends a snapshot to each client whose character is in the world.
    void send_snapshots(replica::SnapshotHistory& history, std::span<const world::Event> events);
    /// These send on the reliable channel.
    void tell(net::PeerId peer, ByteView message);
    void tell_all(ByteView message);
    void send_catalogue(net::PeerId peer, const CatalogueMessages& catalogue);
    void send_catalogue_to_all(const CatalogueMessages& catalogue);
    /// These send a line from the server itself.
    void notify(net::PeerId peer, std::string_view text);
    void notify_all(std::string_view text);

    const Seats& seats() const { return seats_; }
    /// Returns nothing while the seat has no connection.
    std::optional<net::PeerId> peer_in(Seat seat) const;
    /// Returns the seat's number and its player's name, for the log.
    std::string describe(Seat seat) const;

private:
    void vacate(Seat seat, std::string_view why);
    void bring_in(net::PeerId peer, const replica::Welcome& welcome);
    /// Tells everyone else what has become of the seat's player.
    void announce(Seat seat, std::string_view what);
    void act_on_silence();

    Seats seats_;
    const LoadedContent* loaded_;
    Outbox* outbox_;
    std::map<net::PeerId, Client> clients_;
    std::vector<sim::Command> commands_;
    Ticks now_;
};

} // namespace skerry::host
