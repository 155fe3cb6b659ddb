#pragma once

#include "shared/core/bytes.hpp"

#include <array>
#include <deque>
#include <memory>

namespace skerry::host {

/// A message that is encoded once, however many players' queues it waits in.
using SharedMessage = std::shared_ptr<const Bytes>;

inline SharedMessage shared(Bytes message) {
    return std::make_shared<const Bytes>(std::move(message));
}
std::vector<SharedMessage> shared(std::vector<Bytes> messages);

/// What a reliable message is about, which decides what becomes of it when messages pile up.
enum class Topic : std::uint8_t {
    welcome,
    catalogue,
    board,
    roster, ///< A newer one takes the place of one that waits.
    chat,   ///< Of this and the next, only so much may wait, and more is dropped.
    inspection,
};

/// One player's reliable messages that wait, in order, for room under the ceiling.
class ReliableQueue {
public:
    struct Entry {
        Topic topic{};
        SharedMessage message;
    };

    static constexpr std::size_t most_chatter = std::size_t{32} * 1024;

    /// Returns whether the queue has grown by the message.
    bool push(Topic topic, SharedMessage message);
    void pop();
    void drop(Topic topic);

    bool empty() const { return entries_.empty(); }
    const Entry& front() const { return entries_.front(); }
    std::size_t waiting_bytes(Topic topic) const { return bytes_[static_cast<std::size_t>(topic)]; }
    bool holds(Topic topic) const { return waiting_bytes(topic) > 0; }

private:
    std::size_t& bytes_of(Topic topic) { return bytes_[static_cast<std::size_t>(topic)]; }

    std::deque<Entry> entries_;
    std::array<std::size_t, static_cast<std::size_t>(Topic::inspection) + 1> bytes_{};
};

} // namespace skerry::host
