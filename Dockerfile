FROM python:3.14-slim AS build
WORKDIR /source
# .dockerignore lists what this copies.
COPY . .
RUN python -m venv --without-pip /opt/kampftisch \
 && python -m pip --python /opt/kampftisch/bin/python install --no-cache-dir \
      --only-binary :all: --constraint constraints.txt '.[server]'

FROM python:3.14-slim
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data kampftisch \
 && install --directory --owner kampftisch --group kampftisch --mode 700 /data
COPY --from=build /opt/kampftisch /opt/kampftisch
ENV PATH=/opt/kampftisch/bin:$PATH KAMPFTISCH_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Not urllib, which would ask through a proxy if the environment named one.
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["python", "-c", "\
import http.client, sys; app = http.client.HTTPConnection('127.0.0.1', 8000); \
app.request('GET', '/health'); sys.exit(app.getresponse().status != 200)"]
CMD ["kampftisch", "serve", "--host", "0.0.0.0", "--port", "8000"]
