package dev.holdfast.console.stock;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.holdfast.catalog.ProductLookupRepository;
import dev.holdfast.console.web.FormParameters;
import dev.holdfast.console.web.FormSuccessResponse;
import dev.holdfast.platform.OperationName;
import dev.holdfast.platform.error.ApiException;
import dev.holdfast.platform.web.CursorPage;
import dev.holdfast.platform.web.CursorPageRequest;
import dev.holdfast.reconciliation.ReconciliationReport;
import dev.holdfast.reconciliation.ReconciliationRunRepository;
import dev.holdfast.reconciliation.ReconciliationService;
import dev.holdfast.reconciliation.StockDrift;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;

@Controller
@RequestMapping("/console/reconciliation")
@OperationName("ReconciliationPage")
class ReconciliationPageController {
    private final ReconciliationService reconciliation;
    private final ReconciliationRunRepository runRepository;
    private final ProductLookupRepository products;

    ReconciliationPageController(
            ReconciliationService reconciliation,
            ReconciliationRunRepository runRepository,
            ProductLookupRepository products) {
        this.reconciliation = reconciliation;
        this.runRepository = runRepository;
        this.products = products;
    }

    @GetMapping
    String show(@RequestParam @Nullable String cursor, Model model) {
        model.addAttribute("total", runRepository.countRuns())
                .addAttribute("page", runRepository.listRuns(new CursorPageRequest(20L, cursor)));
        return "reconciliation";
    }

    /** The cursor is the index of the last drift seen. */
    @GetMapping("/{id}")
    String showRun(@PathVariable UUID id, CursorPageRequest paging, Model model) {
        var run = runRepository.findById(id).orElseThrow(() -> ApiException.notFound("reconciliation", id));
        int start = Math.max(requireNonNullElse(paging.parseCursor(Integer::valueOf), -1) + 1, 0);
        CursorPage<StockDrift> page = paging.toPage(
                        IntStream.range(start, run.drifts().size()).boxed().toList(), index -> index)
                .mapItems(indexes -> indexes.stream().map(run.drifts()::get).toList());
        model.addAttribute("run", run)
                .addAttribute("page", page)
                .addAttribute(
                        "products",
                        products.findByIds(
                                page.items().stream().map(StockDrift::productId).collect(toSet())));
        return "reconciliation-run";
    }

    @PostMapping
    FormSuccessResponse run(FormParameters form) {
        ReconciliationReport report = reconciliation.reconcileFully(form.isChecked("repair"));
        return new FormSuccessResponse("The reconciliation has finished. Differences found: %d. Repaired: %d."
                .formatted(report.driftCount(), report.repairedCount()));
    }
}
