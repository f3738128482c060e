package dev.holdfast.platform;

import dev.holdfast.platform.error.InvalidConfigurationException;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The one currency of all stored amounts. The first start records it, since a change would reprice everything. */
@Component
@DependsOnDatabaseInitialization
public class ShopCurrency {
    private final String code;

    ShopCurrency(HoldfastProperties settings, JdbcClient db, TransactionTemplate transaction) {
        code = settings.currency().getCurrencyCode();
        transaction.executeWithoutResult(status -> db.sql(
                        "insert into shop_settings values ('currency', ?) on duplicate key update setting = setting")
                .param(code)
                .update());
        String recorded = db.sql("select setting from shop_settings where name = 'currency'")
                .query(String.class)
                .single();
        if (!recorded.equals(code)) {
            throw new InvalidConfigurationException(
                    "This database holds amounts in %s, but the currency is set to %s.".formatted(recorded, code),
                    "Set HOLDFAST_CURRENCY=%s, or use another database.".formatted(recorded));
        }
    }

    public String getCode() {
        return code;
    }
}
