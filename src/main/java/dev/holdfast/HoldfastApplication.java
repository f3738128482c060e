package dev.holdfast;

import dev.holdfast.demo.FlashSaleCommand;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;

@SpringBootApplication
@ConfigurationPropertiesScan
public class HoldfastApplication {
    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("flash-sale")) {
            System.exit(FlashSaleCommand.run(args, System.out));
        }
        SpringApplication.run(HoldfastApplication.class, args);
    }
}
