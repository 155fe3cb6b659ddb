#pragma once

#include "server/host/upload/reliable_queue.hpp"
#include "shared/replica/catalogue/codec.hpp"

namespace skerry::host {

/// One catalogue, in each of the forms that a client may ask for. It is encoded once, and each form is made
/// when it is first wanted and then shared by every client.
class CatalogueMessages {
public:
    CatalogueMessages() = default;
    explicit CatalogueMessages(const world::Catalogue& catalogue) : encoded_(replica::encode(catalogue)) {}

    const std::vector<SharedMessage>& pieces(bool compressed) {
        std::vector<SharedMessage>& form = compressed ? compressed_ : plain_;
        if (form.empty()) {
            form = shared(compressed ? replica::compressed_pieces_of(encoded_)
                                     : replica::plain_pieces_of(encoded_));
        }
        return form;
    }

private:
    Bytes encoded_;
    std::vector<SharedMessage> plain_;
    std::vector<SharedMessage> compressed_;
};

} // namespace skerry::host
