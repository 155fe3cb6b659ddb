#pragma once

#include "server/host/input_queue.hpp"
#include "server/host/outbox.hpp"
#include "server/host/rate_limit.hpp"
#include "server/host/seats.hpp"
#include "server/host/stage.hpp"
#include "shared/replica/pacing/congestion_control.hpp"
#include "shared/replica/snapshot_sender.hpp"

#include <map>

namespace skerry::host {

/// Any one message from a client, before it is sealed.
constexpr std::size_t max_client_message = 1024;

/// A connection that has a seat.
struct Client {
    explicit Client(Seat its_seat) : seat(its_seat), snapshots(its_seat) {}

    /// Hands each part of the message to whatever it is for.
    void take(const replica::Inputs& message);

    Seat seat;
    InputQueue inputs;
    replica::SnapshotSender snapshots;
    replica::CongestionControl congestion;

    RateLimit message_limit = per_second(500, 1000); ///< Past this one it is refused,
    RateLimit input_limit = per_second(60, 120);     ///< and past these the message is dropped.
    RateLimit inspect_limit = per_second(10, 10);
    RateLimit chat_limit = per_second(1, 5);
    RateLimit chat_notice_limit = per_second(1, 1);
};

/// Who is playing: it ties connections to seats, and turns their comings and goings into commands.
class Party {
public:
    Party(std::size_t seat_count, const Stage& stage, Outbox& outbox)
        : seats_(seat_count), stage_(&stage), outbox_(&outbox) {}

    /// Gives the peer a seat and welcomes it, or else the reason to refuse it.
    std::optional<net::Ending> admit(net::PeerId peer, const net::PublicKey& identity,
                                     const std::string& name);
    /// Notes that the peer has spoken, which brings a held character back.
    Client& hear(net::PeerId peer);
    /// A clean quit: the seat is free, and what the character carried is forfeit.
    void quit(net::PeerId peer);
    /// The character stays until the silence has lasted, so pulling the cable is no way out of a fight.
    void lose(net::PeerId peer);
    void refuse(net::PeerId peer, const net::Ending& refusal);
    /// Like a quit, but by the host's will, and of a held seat too.
    void expel(Seat seat, const net::Ending& refusal);

    /// Whether the world has anybody to run for.
    bool needs_ticks() const { return !seats_.all_free() || !commands_.empty(); }
    /// Adds the party's part of the next tick.
    void contribute(sim::TickInput& input);
    /// To each client whose character is in the world.
    void send_snapshots(replica::SnapshotHistory& history, std::span<const world::Event> events);
    /// Reliably.
    void tell(net::PeerId peer, net::ByteView message);
    void tell_all(net::ByteView message);

    const Seats& seats() const { return seats_; }
    /// Absent while the seat has no connection.
    std::optional<net::PeerId> peer_in(Seat seat) const;
    /// For the log.
    std::string describe(Seat seat) const;

private:
    void vacate(Seat seat, std::string_view why);
    void bring_in(net::PeerId peer, const replica::Welcome& welcome);
    void act_on_silence();

    Seats seats_;
    const Stage* stage_;
    Outbox* outbox_;
    std::map<net::PeerId, Client> clients_;
    std::vector<sim::Command> commands_;
    Ticks now_;
};

} // namespace skerry::host
