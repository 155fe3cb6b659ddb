#pragma once

#include "shared/net/route/way_finder.hpp"
#include "shared/net/secure/handshake.hpp"
#include "shared/net/transport.hpp"

namespace skerry::link {

/// What came of trying one way in.
struct Finding {
    enum class Outcome : std::uint8_t { works, refused, fails };

    std::string way; ///< The name of a net::WayKind, or "name" for a host name that led to no way.
    std::string address;
    Outcome outcome{};
    std::string detail; ///< The round trip, or why the way does not work.
};

/// Tries every way in that an invite has, side by side. On each it goes as far as checking the server's key,
/// but sends no proof, so it takes no seat and the players see nothing of it.
class Doctor {
public:
    /// A way that has not answered by this time has failed.
    static constexpr Milliseconds patience{4000};

    Doctor(const net::Invite& invite, net::Transport transport, core::Time now);

    /// Does all pending work without blocking, and returns whether there is nothing more to learn.
    bool poll(core::Time now);
    void wait(Milliseconds limit) { transport_.wait(limit); }

    /// Lists the names that led nowhere, and then the ways in the order that they were found.
    std::vector<Finding> findings() const;
    /// Sums the findings up, and says what to do.
    std::string verdict() const;
    int exit_status() const;

private:
    /// The state of trying one of the finder's ways.
    struct Trial {
        net::Way way;
        net::PeerId peer = net::PeerId::none;
        net::ClientHandshake handshake{net::protocol_version};
        core::Time greeted_at;
        std::optional<Finding> finding;
    };

    void begin_trial(const net::Way& way);
    void handle(const net::TransportEvent& event, core::Time now);
    void judge(Trial& trial, ByteView answer, core::Time now);
    void conclude(Trial& trial, Finding::Outcome outcome, std::string detail);
    bool any(Finding::Outcome outcome) const;

    net::Invite invite_;
    net::Transport transport_;
    net::WayFinder finder_;
    core::Time give_up_at_;
    std::vector<Trial> trials_;
};

/// This is all of `skerry doctor`: it prints the findings and the verdict, and returns the exit status. The
/// argument is an invite, or "-" to read one from standard input.
int run_doctor(const std::string& argument);

} // namespace skerry::link
