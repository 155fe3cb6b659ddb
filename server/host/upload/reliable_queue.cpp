#include "server/host/upload/reliable_queue.hpp"

#include <algorithm>

namespace skerry::host {

std::vector<SharedMessage> shared(std::vector<Bytes> messages) {
    std::vector<SharedMessage> all;
    all.reserve(messages.size());
    for (Bytes& message : messages) {
        all.push_back(shared(std::move(message)));
    }
    return all;
}

bool ReliableQueue::push(Topic topic, SharedMessage message) {
    if (topic == Topic::roster && holds(topic)) {
        bytes_of(topic) = message->size();
        std::ranges::find(entries_, topic, &Entry::topic)->message = std::move(message);
        return false;
    }
    if ((topic == Topic::chat || topic == Topic::inspection) && bytes_of(topic) >= most_chatter) {
        return false;
    }
    bytes_of(topic) += message->size();
    entries_.push_back({topic, std::move(message)});
    return true;
}

void ReliableQueue::pop() {
    bytes_of(front().topic) -= front().message->size();
    entries_.pop_front();
}

void ReliableQueue::drop(Topic topic) {
    std::erase_if(entries_, [topic](const Entry& entry) { return entry.topic == topic; });
    bytes_of(topic) = 0;
}

} // namespace skerry::host
