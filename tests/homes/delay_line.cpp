#include <fcntl.h>
#include <linux/if_tun.h>
#include <net/if.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <iostream>
#include <string>
#include <system_error>
#include <vector>

// A long cable for the homes, since not every kernel has netem. It makes two network interfaces, and what is
// sent on one arrives at the other so many milliseconds later. Usage: delay-line NAME NAME MILLISECONDS

namespace {

using Clock = std::chrono::steady_clock;

struct Frame {
    Clock::time_point due;
    int to = 0;
    std::vector<char> bytes;
};

int make_interface(const std::string& name) {
    ifreq request{};
    name.copy(request.ifr_name, IFNAMSIZ - 1);
    request.ifr_flags = IFF_TAP | IFF_NO_PI;
    const int tap = open("/dev/net/tun", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (tap < 0 || ioctl(tap, TUNSETIFF, &request) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot make the interface " + name);
    }
    return tap;
}

void wait_for_work(std::array<pollfd, 2>& ends, const std::deque<Frame>& on_the_way) {
    const std::chrono::nanoseconds left =
        on_the_way.empty() ? std::chrono::seconds(1)
                           : std::max(on_the_way.front().due - Clock::now(), Clock::duration::zero());
    const timespec limit{left.count() / 1'000'000'000, left.count() % 1'000'000'000};
    ppoll(ends.data(), ends.size(), &limit, nullptr);
}

/// Returns when either interface is gone.
void carry(std::array<pollfd, 2> ends, std::chrono::milliseconds delay) {
    std::deque<Frame> on_the_way;
    std::array<char, 2048> buffer{};
    while (((ends[0].revents | ends[1].revents) & POLLERR) == 0) {
        wait_for_work(ends, on_the_way);
        for (std::size_t i = 0; i < ends.size(); ++i) {
            for (ssize_t size = 0; (size = read(ends[i].fd, buffer.data(), buffer.size())) > 0;) {
                on_the_way.push_back(
                    {Clock::now() + delay, ends[1 - i].fd, {buffer.data(), buffer.data() + size}});
            }
        }
        for (; !on_the_way.empty() && on_the_way.front().due <= Clock::now(); on_the_way.pop_front()) {
            // An interface that is down loses the frame, as it would on a real cable.
            const Frame& frame = on_the_way.front();
            [[maybe_unused]] const ssize_t written = write(frame.to, frame.bytes.data(), frame.bytes.size());
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 4) {
            throw std::invalid_argument("usage: delay-line NAME NAME MILLISECONDS");
        }
        carry({{{make_interface(argv[1]), POLLIN, 0}, {make_interface(argv[2]), POLLIN, 0}}},
              std::chrono::milliseconds(std::stoi(argv[3])));
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
