package dev.holdfast.model;

import dev.holdfast.support.ApiResponse;
import java.util.Map;

/** Edits a product, or the shop's one group. */
interface CatalogAction extends Action {
    record SetDraft(int product, boolean draft) implements CatalogAction {
        @Override
        public String predict(ReferenceModel model) {
            model.getProduct(product).draft = draft;
            return "200";
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin().patch(shop.getProduct(product).getAdminPath(), Map.of("draft", draft));
        }
    }

    record SetBackorderLimit(long limit) implements CatalogAction {
        @Override
        public String predict(ReferenceModel model) {
            model.getProduct(ShopStateSnapshot.BACKORDERABLE).backorderLimit = limit;
            return "200";
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin()
                    .patch(
                            shop.getProduct(ShopStateSnapshot.BACKORDERABLE).getAdminPath(),
                            Map.of("backorderLimit", limit));
        }
    }

    record CreateGroup() implements CatalogAction {
        @Override
        public String predict(ReferenceModel model) {
            return model.createGroup();
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin().post("/admin/product-groups", Map.of("code", shop.customer(), "name", "Model"));
        }
    }

    record DeleteGroup() implements CatalogAction {
        @Override
        public String predict(ReferenceModel model) {
            return model.deleteGroup();
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin().delete("/admin/product-groups/" + shop.customer());
        }
    }

    record MakeVariant(int product, String size) implements CatalogAction {
        @Override
        public String predict(ReferenceModel model) {
            return model.makeVariant(this);
        }

        @Override
        public ApiResponse send(SystemUnderTest shop) {
            return shop.getAdmin()
                    .patch(
                            shop.getProduct(product).getAdminPath(),
                            Map.of("groupCode", shop.customer(), "options", Map.of("size", size)));
        }
    }
}
