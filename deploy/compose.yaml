# From the repository's root: MODEL=reviews docker compose -f deploy/compose.yaml up
services:
  serving:
    image: tensorflow/serving:2.20.0
    restart: unless-stopped
    environment:
      MODEL_NAME: ${MODEL:-reviews}
    command:
      - --enable_batching=true
      - --batching_parameters_file=/config/batching.config
    # The server has no authentication, so only this machine may reach it.
    ports:
      - 127.0.0.1:8500:8500
      - 127.0.0.1:8501:8501
    volumes:
      - ../saved_models/${MODEL:-reviews}:/models/${MODEL:-reviews}:ro
      - ./batching.config:/config/batching.config:ro
