#pragma once

#include "server/host/host.hpp"
#include "tests/harness/server.hpp"
#include "tests/host/guest.hpp"

#include <list>

namespace skerry::test {

/// Returns the data of the islet, a small land with two nodes and harmless guards.
std::filesystem::path islet_data();
/// Returns the server's options for hosting the islet, followed by `more`.
std::vector<std::string> on_islet(const std::vector<std::string>& more = {});
/// The islet has no upload limits, so that tests of other rules need not wait a second for each catalogue.
constexpr host::UploadLimits no_upload_limits{.per_player = std::nullopt};
/// These are where a newcomer starts on the islet, and where its nearer node stands.
constexpr Vec2 islet_home{1500, 2500};
constexpr Vec2 islet_near_node{4500, 1500};

/// A test fixture with a server, and guests that connect to it over real loopback sockets.
class HostedGame {
public:
    virtual ~HostedGame() = default;

    /// Starts a connection.
    Guest& call(const net::Identity& identity = net::Identity::fresh(), const std::string& name = "Guest");
    /// Connects, and waits until the guest sees its own character.
    Guest& join(const net::Identity& identity = net::Identity::fresh(), const std::string& name = "Guest");
    net::ConnectionEnd ending_of(const Guest& guest);
    /// Destroys the guest without telling the server.
    void crash(const Guest& guest);

    /// Lets time pass until the condition holds.
    virtual bool until(const std::function<bool()>& condition) = 0;

    /// Sends one input, and waits until the guest has seen its effect.
    void act(Guest& guest, world::Input input);
    void walk(Guest& guest, Vec2 to);
    /// Walks along the islet's middle row, and strikes what stands at `target` until `done`.
    void strike(Guest& guest, Vec2 target, const std::function<bool()>& done);
    void harvest(Guest& guest);

    std::string invite;

protected:
    void poll_guests();
    void crash_all() { guests_.clear(); }

private:
    virtual core::Time now() const = 0;

    std::list<Guest> guests_;
};

/// Runs the host inside the test's own process, with a clock that moves only as the test ticks it.
class SteppedGame : public HostedGame {
public:
    /// It hosts the islet, or else the scenario in `scenario_text`.
    explicit SteppedGame(std::size_t max_players = 8, std::string_view scenario_text = {});

    /// It chooses the address, the state directory and the seed itself.
    explicit SteppedGame(host::Settings settings);

    /// Drops the guests and the host, with no last save, and starts from what is on the disk.
    void restart();
    void run(Ticks ticks);
    bool until(const std::function<bool()>& condition) override;

    host::Host& host() { return *host_; }
    std::uint16_t port() const { return host_->addresses().local.endpoints.front().port; }
    const TempDir& state_dir() const { return dir_; }

private:
    core::Time now() const override { return now_; }

    void open(host::Settings settings);

    TempDir dir_;
    std::unique_ptr<host::Host> host_;
    core::Time now_;
};

/// Runs the real skerry-server, in real time.
class LiveGame : public HostedGame {
public:
    explicit LiveGame(std::vector<std::string> options = on_islet(), std::vector<std::string> launcher = {});

    bool until(const std::function<bool()>& condition) override;

    /// Runs `skerry-server admin` while the guests play on.
    Finished admin(const std::vector<std::string>& words);

    Server server;

private:
    core::Time now() const override { return Clock::now(); }
};

} // namespace skerry::test
